// No system header, so that it builds for any target.
#include "tides.h"

static bool floods(int level, bool spring, bool storm) {
  return (level > 8 && spring) || storm;
}

static int gate(int level) {
  if (level < 0) { // LCOV_EXCL_BR_LINE
    return -1; // LCOV_EXCL_LINE
  }
#if 0
  level *= 2;
#endif
  switch (level % 3) {
  case 0:
    return WITHIN(level, 2, 7);
  case 7:
    level++;
    return 7;
  }
  return sizeof(char) == 1 ? 2 : 3;
}

// LCOV_EXCL_START
int survey(int level) {
  return level > 3 ? 1 : 0;
}
// LCOV_EXCL_STOP

int main(int argc, char **) {
  int sum = trend(1, 2) + trend(2.0, 1.0);
  for (int level = 0; level < 12; level++)
    sum += gate(level) + floods(level, argc > 1, false);
  return sum == 0;
}

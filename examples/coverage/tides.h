#define HIGHER(a, b) ((a) > (b) ? (a) : (b))
#define WITHIN(level, low, high) ((level) >= (low) && (level) <= HIGHER(low, high))

template <class Level> int trend(Level before, Level after) {
  if (after > before) {
    return 1;
  }
  if (after < before) {
    return -1;
  }
  return 0;
}

inline int slack(int level) { return level % 2 ? 0 : level; }

// usage: run-script SCRIPT SEED ROUNDS    Runs a script's `main(seed, rounds)` in Duktape, and prints the result.
#include <stdio.h>
#include <stdlib.h>
#include "duktape.h"

int main(int argc, char **argv) {
  static char source[1 << 16];
  FILE *file = argc == 4 ? fopen(argv[1], "r") : NULL;
  if (!file) return 2;
  duk_context *context = duk_create_heap_default();
  duk_eval_lstring_noresult(context, source, fread(source, 1, sizeof source, file));
  duk_get_global_string(context, "main");
  duk_push_int(context, atoi(argv[2]));
  duk_push_int(context, atoi(argv[3]));
  duk_call(context, 2);
  puts(duk_to_string(context, -1));
  return 0;
}

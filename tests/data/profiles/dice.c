// Every count can be worked out by hand. `roll` runs 60 times: its indirect call reaches `odd` 30
// times, `even` 20 times, and two functions of the C library, which has no counters, 5 times each.
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define NOINLINE __attribute__((noinline))

volatile int sink;
char from[8], to[8];

NOINLINE int odd(int n) { return sink = n; }
NOINLINE static int even(int n) { return sink = -n; }
NOINLINE void unused(void) { sink = 0; }

int (*volatile faces[12])(int) = {odd, even, odd, even, odd, even,
                                  odd, even, odd, abs, odd, ffs};

NOINLINE void roll(int n) {
  faces[n % 12](n);
  // Its sizes are profiled too.
  memcpy(to, from, n % 4);
}

int main(void) {
  for (int n = 0; n < 60; n++)
    roll(n);
}

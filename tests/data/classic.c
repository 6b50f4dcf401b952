// Its counts can be worked out: pick runs 60 times, and n is a multiple of 3 in 20 of them.
#define NOINLINE __attribute__((noinline))
volatile int sink;

NOINLINE static void third(void) { sink += 3; }
NOINLINE void other(void) { sink++; }
NOINLINE void unused(void) { sink--; }
void (*volatile actions[])(void) = {third, other};

NOINLINE static void pick(int n) {
  if (n % 3 == 0)
    sink++;
#ifdef EXTRA
  if (n % 5 == 0)
    sink++;
#endif
  actions[n % 3 != 0]();
}

NOINLINE void run(void) {
  for (int n = 0; n < 60; n++)
    pick(n);
}

int main(void) { run(); }

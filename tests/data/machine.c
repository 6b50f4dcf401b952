// A machine with ten opcodes, of which it runs four. Each of its 100 rounds has 1 LOAD, 2 SUM, 1 STORE and 1 SKIP.
enum { LOAD, SUM, STORE, SKIP, OP4, OP5, OP6, OP7, OP8, OP9 };
volatile int cell, a, b, c, d, e, f, limit = 50;

static inline __attribute__((always_inline)) void clamp(int value) {
  if (value > limit)
    a = value;
  else
    b = 1;
}

__attribute__((noinline)) void step(int opcode, int round) {
  switch (opcode) {
  case LOAD: cell = round; break;
  case SUM:
    for (int i = 0; i < limit; i++)
      cell += i;
    break;
  case STORE: a = cell; break;
  case SKIP: b++; break;
  case OP4: c++; break;
  case OP5: d++; break;
  case OP6: e++; break;
  case OP7: f++; break;
  case OP8: c = d; break;
  case OP9: e = f; break;
  }
}

__attribute__((noinline)) void guarded(int round) {
  if (round > limit && cell > 0)
    c = round;
  clamp(round);
}

__attribute__((noinline)) void straight(void) {
  if (limit == 1) __builtin_trap();
  if (limit == 2) __builtin_abort();
  d = 4;
}

int main(void) {
  static const volatile int code[] = {LOAD, SUM, SUM, STORE, SKIP};
  for (int round = 0; round < 100; round++) {
    for (int at = 0; at < limit / 10; at++)
      step(code[at], round);
    guarded(round);
    straight();
  }
}

// `pass` runs 120 times. Its first call of `check` runs 40 times and throws 20 times, and its second
// runs 50 times and throws 30 times. Only contexts tell the two calls' exceptions apart.
extern "C" {
volatile int total;
__attribute__((noinline)) void check(int n, bool fails) { if (fails) throw n; }

__attribute__((noinline)) void pass(int n) {
  if (n < 40)
    check(n, n < 20);
  total++;
  if (n >= 70)
    check(n, n >= 90);
  total--;
}

__attribute__((noinline)) void run() {
  for (int n = 0; n < 120; n++)
    try { pass(n); } catch (int) { total = 0; }
}
}

int main() { run(); }

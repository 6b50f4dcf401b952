#include <cstdio>
#include <cstdlib>

#define APART __attribute__((noinline))

struct Check {
  virtual int test(int n) = 0;
};
struct Strict : Check {
  APART int test(int n) override {
    if (n % 4 == 0) throw n;
    return n + 1;
  }
};
struct Lax : Check {
  APART int test(int n) override {
    if (n == 9) throw n;
    return n + 2;
  }
};

Strict strict;
Lax lax;
Check *checks[] = {&strict, &lax};

// Both invokes unwind to one pad, whose phi tells them apart.
extern "C" APART int work(int rounds, int first, int stride) {
  int total = 0;
  for (int i = 0; i < rounds; i++) {
    Check *check = checks[(first + i * stride) % 2];
    int value = -1;
    try {
      value = check->test(i);
      if (value % 3) value = check->test(value);
    } catch (...) {
      value *= 100;
    }
    total += value;
  }
  return total;
}

int stride;
extern "C" APART void run() { std::printf("%d %d\n", work(30, 0, stride), work(20, 1, stride)); }

int main(int count, char **arguments) {
  stride = count > 1 ? std::atoi(arguments[1]) : 0;
  run();
}

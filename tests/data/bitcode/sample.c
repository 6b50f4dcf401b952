#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

struct item {
  int key : 12;
  double weight;
  struct item *next;
};

static atomic_long visits;

static inline int clamp(int value, int most) { return value > most ? most : value; }

__attribute__((noinline)) static double total(int count, ...) {
  va_list list;
  va_start(list, count);
  double sum = 0;
  while (count--) sum += va_arg(list, double) * 1e-6;
  va_end(list);
  return sum;
}

__attribute__((noinline)) void scale(float *restrict out, const short *in, int length) {
  for (int i = 0; i < length; i++) out[i] = in[i] > 0 ? in[i] * 0.1f : -1;
}

__attribute__((noinline)) int interpret(const unsigned char *code) {
  static const void *const steps[] = {&&add, &&twice, &&end};
  __int128 value = 1;
  goto *steps[*code++];
add:
  value += (__int128)1 << 70;
  goto *steps[*code++];
twice:
  value *= 2;
  goto *steps[*code++];
end:
  return value >> 68;
}

__attribute__((noinline)) int weigh(const struct item *item) {
  int sum = 0;
  for (; item; item = item->next) {
    atomic_fetch_add(&visits, 1);
    if (item->weight < 0) abort();
    switch (item->key % 5) {
    case 0: sum += clamp(sum * 3, 50); break;
    case 1: sum += puts("one"); break;
    case 3: sum -= total(2, item->weight, 2.0); break;
    }
  }
  return sum;
}

int main(void) {
  struct item items[40];
  short in[40];
  float out[40];
  for (int i = 0; i < 40; i++) {
    items[i] = (struct item){i, i / 2.0, i < 39 ? &items[i + 1] : NULL};
    in[i] = i - 3;
  }
  scale(out, in, 40);
  return weigh(items) + interpret((const unsigned char[]){0, 1, 0, 2}) + out[5] < 0;
}

// Counts the words and numbers in a service's texts. Metrics are nearly all digits and messages
// have few. The banner is read so seldom that a sampler hardly sees it.
#include <stdio.h>

// Keeps a small function a call of its own.
#define NOINLINE __attribute__((noinline))

enum { SIZE = 4096, BANNER = 64, ROUNDS = 40000 };

typedef struct { long letters, digits, words, sum; } Totals;

NOINLINE void add_digit(Totals *totals, int digit) {
  totals->digits++;
  totals->sum = totals->sum * 10 % 1000003 + digit;
}

NOINLINE void add_letter(Totals *totals, int starts_word) {
  totals->letters++;
  totals->words += starts_word;
}

NOINLINE void report(int at) { fprintf(stderr, "a control character at %d\n", at); }

NOINLINE void scan(Totals *totals, const char *text, int size) {
  int after_space = 1;
  for (int at = 0; at < size; at++) {
    if (text[at] >= '0' && text[at] <= '9') // The branch that flips with its caller.
      add_digit(totals, text[at] - '0');
    else if (text[at] > ' ')
      add_letter(totals, after_space);
    else if (text[at] < ' ')
      report(at); // This runs once, and no sample sees it.
    after_space = text[at] == ' ';
  }
}

static Totals totals;
static char metrics[SIZE], messages[SIZE], banner[BANNER];

NOINLINE long read_metrics(void) {
  scan(&totals, metrics, SIZE);
  return totals.sum;
}

NOINLINE long read_messages(void) {
  scan(&totals, messages, SIZE);
  return totals.words;
}

NOINLINE long read_banner(void) {
  scan(&totals, banner, BANNER);
  return totals.letters;
}

NOINLINE void fill(char *text, int size, unsigned digits_in_100) {
  unsigned noise = 1;
  for (int at = 0; at < size; at++) {
    noise = noise * 1664525 + 1013904223;
    unsigned draw = (noise >> 16) % 100;
    text[at] = draw < digits_in_100 ? '0' + draw % 10 : draw < 95 ? 'a' + draw % 26 : ' ';
  }
}

int main(void) {
  fill(metrics, SIZE, 90);
  fill(messages, SIZE, 10);
  fill(banner, BANNER, 50);
  scan(&totals, "\t", 1);
  long check = 0;
  for (int round = 0; round < ROUNDS; round++)
    check += read_metrics() + read_messages() + (round % 2 ? read_banner() : 0);
  printf("%ld\n", check);
  return 0;
}

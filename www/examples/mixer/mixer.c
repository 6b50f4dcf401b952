// A sound mixer that plays speech, which is quiet, and drums, which are loud.

#include <stdio.h>

#define FRAME 256

// These are in device.c, so the optimiser cannot see into them.
void write_sample(int sample);
void light_lamp(int lamp);
void beep(void);

static unsigned seed = 1;
static int frame[FRAME];
static int peaks[4];

static void record(int loudness) {
  for (int i = 0; i < FRAME; i++) {
    seed = seed * 1103515245 + 12345;
    frame[i] = loudness + (seed >> 16) % 4000;
  }
}

// Squeezes a loud sample, and warms a quiet one.
int limit(int sample, int channel) {
  if (sample > 20000) {
    int excess = sample - 20000;
    peaks[channel] += excess / 7;
    peaks[channel + 2] ^= excess % 13;
    return 20000 + excess / 3 - excess * excess / 90001;
  }
  int square = sample * sample / 32749;
  return sample + square / 5 - square * sample / 65521;
}

// How loud a frame is, for the display.
float power(void) {
  float sum = 0;
  for (int i = 0; i < FRAME; i++)
    sum += (float)frame[i] * frame[i];
  return sum;
}

// Lights a lamp for each step of the level, and beeps as it starts.
__attribute__((noinline)) void show_level(int steps) {
  for (int step = 0; step < steps; step++) {
    if (step == 0)
      beep();
    light_lamp(step);
  }
}

__attribute__((noinline)) void play_speech(int number) {
  record(3000);
  for (int i = 0; i < FRAME; i++)
    write_sample(limit(frame[i], 0));
  int steps = power() / 1e9;
  show_level(number % 10 == 0 ? steps : 0);
}

__attribute__((noinline)) void play_drums(int number) {
  record(24000);
  for (int i = 0; i < FRAME; i++)
    write_sample(limit(frame[i], 1));
  int steps = power() / 1e10;
  show_level(number % 10 == 0 ? steps : 0);
}

int main(void) {
  for (int number = 0; number < 1100; number++)
    play_speech(number);
  for (int number = 0; number < 900; number++)
    play_drums(number);
  printf("%d\n", peaks[1]);
}

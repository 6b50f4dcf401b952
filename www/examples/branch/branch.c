// A grey-scale image encoder. Screenshots are nearly all runs of one value and photos have almost
// none, so the test for a run in encode_row looks like a coin toss until you ask who is calling.
#include <stdint.h>
#include <stdio.h>

// Keeps a small function a call of its own, and so a context of its own.
#define NOINLINE __attribute__((noinline))

enum { WIDTH = 320, HEIGHT = 200, FRAMES = 12, LONGEST_RUN = 63 };
enum { TAG_RUN = 0x00, TAG_STEP = 0x40, TAG_LITERAL = 0x80, TAG_END_OF_ROW = 0xc0 };

typedef struct { uint8_t rows[HEIGHT][WIDTH]; } Image;
typedef struct { uint8_t bytes[3 * WIDTH * HEIGHT]; size_t size; } Stream;

NOINLINE int fail(const char *reason) {
  fprintf(stderr, "cannot encode: %s\n", reason);
  return -1;
}

NOINLINE void put_byte(Stream *out, int byte) { out->bytes[out->size++] = (uint8_t)byte; }

NOINLINE void put_run(Stream *out, int length) { put_byte(out, TAG_RUN | length); }

NOINLINE void put_literal(Stream *out, int pixel) {
  put_byte(out, TAG_LITERAL);
  put_byte(out, pixel);
}

NOINLINE int encode_row(Stream *out, const uint8_t *row, int width) {
  if (width > WIDTH)
    return fail("the row is too wide");
  int previous = 0, run = 0;
  for (int x = 0; x < width; x++) {
    if (out->size + 4 > sizeof out->bytes)
      return fail("the stream is full");
    int step = row[x] - previous;
    previous = row[x];
    if (step == 0) { // The branch that flips with its caller.
      if (++run == LONGEST_RUN) {
        put_run(out, run);
        run = 0;
      }
    } else {
      if (run > 0)
        put_run(out, run);
      run = 0;
      if (step >= -32 && step < 32)
        put_byte(out, TAG_STEP | (step + 32));
      else
        put_literal(out, row[x]);
    }
  }
  if (run > 0)
    put_run(out, run);
  put_byte(out, TAG_END_OF_ROW);
  return 0;
}

NOINLINE void put_header(Stream *out, int width, int height) {
  put_byte(out, width >> 8);
  put_byte(out, width);
  put_byte(out, height >> 8);
  put_byte(out, height);
}

NOINLINE int encode_image(Stream *out, const Image *image, int width, int height) {
  out->size = 0;
  put_header(out, width, height);
  for (int y = 0; y < height; y++)
    if (encode_row(out, image->rows[y], width) < 0)
      return -1;
  return 0;
}

NOINLINE void put_checksum(Stream *out) {
  uint8_t sum = 0;
  for (size_t i = 0; i < out->size; i++)
    sum += out->bytes[i];
  put_byte(out, sum);
}

// The two roots.

NOINLINE int save_screenshot(Stream *out, const Image *screen) {
  return encode_image(out, screen, WIDTH, HEIGHT);
}

NOINLINE int save_photo(Stream *out, const Image *photo) {
  if (encode_image(out, photo, WIDTH, HEIGHT) < 0)
    return -1;
  put_checksum(out);
  return 0;
}

// The rest runs outside any root.

NOINLINE void draw_desktop(Image *image) {
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++) {
      int in_window = x >= 40 && x < 280 && y >= 20 && y < 180;
      int in_text = in_window && y % 12 < 3 && x % 7 < 2;
      image->rows[y][x] = in_text ? 20 : in_window ? 240 : 220;
    }
}

NOINLINE void draw_landscape(Image *image) {
  uint32_t noise = 1;
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++) {
      noise = noise * 1664525 + 1013904223;
      int shade = y < 80 + x % 64 ? 190 : 60;
      image->rows[y][x] = (uint8_t)(shade + (noise >> 16) % 20);
    }
}

int main(void) {
  static Image desktop, landscape;
  static Stream screenshot, photo;
  draw_desktop(&desktop);
  draw_landscape(&landscape);
  for (int frame = 0; frame < FRAMES; frame++)
    if (save_screenshot(&screenshot, &desktop) < 0 || save_photo(&photo, &landscape) < 0)
      return 1;
  printf("screenshot: %zu bytes, photo: %zu bytes\n", screenshot.size, photo.size);
  return 0;
}

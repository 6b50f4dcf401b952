// A checksum whose table is a local array, so that each call copies it to the stack first.
#include <stdio.h>

#define KEEP __attribute__((noinline))

KEEP unsigned crc_byte(unsigned crc, unsigned char byte) {
  unsigned table[16] = {
      0x00000000, 0x1db71064, 0x3b6e20c8, 0x26d930ac, 0x76dc4190, 0x6b6b51f4, 0x4db26158, 0x5005713c,
      0xedb88320, 0xf00f9344, 0xd6d6a3e8, 0xcb61b38c, 0x9b64c2b0, 0x86d3d2d4, 0xa00ae278, 0xbdbdf21c,
  };
  crc = table[(crc ^ byte) & 15] ^ (crc >> 4);
  return table[(crc ^ (byte >> 4)) & 15] ^ (crc >> 4);
}

KEEP unsigned check_packets(int packets) {
  unsigned crc = ~0u;
  for (int packet = 0; packet < packets; packet++)
    for (int at = 0; at < 1500; at++) crc = crc_byte(crc, packet + at);
  return ~crc;
}

int main(int count, char **words) { printf("%08x\n", check_packets(100 * count)); }

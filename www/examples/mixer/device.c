// Stands in for the hardware that mixer.c drives.

static volatile int port;

void write_sample(int sample) { port = sample; }
void light_lamp(int lamp) { port = lamp; }
void beep(void) { port = 0; }

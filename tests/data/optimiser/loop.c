void elsewhere(int), rarely(int);
static void tiny(int i) { rarely(i); }
int main(int c, char **v) {
  for (int i = 0; i < 100000 * c; i++) {
    elsewhere(i);
    if (i % 10000 == 0) tiny(i);
  }
}

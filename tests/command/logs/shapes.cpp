volatile int sink;

struct Guard {
  ~Guard() { sink++; }
};

struct Shape {
  virtual int sides(int n) = 0;
  virtual ~Shape() {}
};

namespace {
struct Odd : Shape {
  int sides(int n) override {
    if (n > 3) throw n;
    return n;
  }
};
} // namespace

template <class T> __attribute__((noinline)) T twice(T t) {
  if (t > 2) sink++;
  return t + t;
}

__attribute__((noinline)) int measure(Shape &shape, int n) {
  Guard guard;
  try {
    return shape.sides(n) + twice(n) + twice<long>(n);
  } catch (int thrown) {
    return -thrown;
  }
}

int main() {
  Odd odd;
  for (int n = 0; n < 6; n++) sink += measure(odd, n);
}

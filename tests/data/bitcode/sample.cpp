// No headers, so that it compiles for any target.
void note(const char *);

struct Guard {
  const char *name;
  ~Guard() { note(name); }
};

namespace shapes {
struct Shape {
  virtual ~Shape() = default;
  virtual long double area() const = 0;
};

template <int Sides> struct Polygon : Shape {
  long double area() const override {
    if (Sides < 3) throw Sides;
    return Sides * 0.25L;
  }
};
} // namespace shapes

long double measure(const shapes::Shape &shape, long double (shapes::Shape::*method)() const) {
  Guard outer{"outer"};
  try {
    Guard inner{"inner"};
    return (shape.*method)();
  } catch (int sides) {
    try {
      note("few");
    } catch (...) {
      throw;
    }
    return -sides;
  } catch (const Guard &) {
    return 0;
  }
}

long double both() {
  static thread_local Guard once{"once"};
  auto of = [](auto shape) { return measure(shape, &shapes::Shape::area); };
  return of(shapes::Polygon<2>{}) + of(shapes::Polygon<5>{});
}

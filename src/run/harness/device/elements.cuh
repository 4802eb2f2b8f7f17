// What an element expression sees, and the loops that evaluate one.
namespace kernelpad::harness {

// SplitMix64's finaliser.
inline Word mix(Word state) {
  state = (state ^ (state >> 30)) * 0xBF58476D1CE4E5B9ULL;
  state = (state ^ (state >> 27)) * 0x94D049BB133111EBULL;
  return state ^ (state >> 31);
}

// random(), with as many significant bits as the element keeps, so that storing it never gives 1.
template <int digits>
struct Random {
  Word state;

  auto operator()() {
    const Word bits = mix(state += 0xD1B54A32D192ED03ULL);
    if constexpr (digits > 24) {
      return double(bits >> 11) * 0x1p-53;
    } else {
      const float value = float(unsigned(bits >> 40)) * 0x1p-24f;
      return __uint_as_float(__float_as_uint(value) >> (24 - digits) << (24 - digits));
    }
  }
};

// A buffer. A read of what is not there gives some other element, and is noted for the host.
template <class Element, bool after_launch>
struct View {
  Span span;
  int input;
  Misread& misread;
  long long start = 0;

  template <class Index>
  decltype(auto) operator[](Index index) const {
    const Element& element = at(start + (long long)index);
    if constexpr (same<Element, Half> || same<Element, Bfloat16>) {
      return float(element);
    } else {
      return element;
    }
  }

  template <class Index>
  View operator+(Index offset) const {
    return {span, input, misread, start + (long long)offset};
  }

  decltype(auto) operator*() const { return (*this)[0]; }
  const Element* operator->() const { return &at(start); }
  operator const Element*() const { return &at(start); }

  static bool holds_poison(Word address, unsigned short pattern) {
    bool all = true;
    Layout<Element>::each([&](auto field, Word offset) {
      all &= field.load(address + offset) == field.poison(pattern, address + offset);
    });
    return all;
  }

  const Element& at(long long index) const {
    if (Word(index) >= Word(span.count)) {
      misread = {input, false, index};
      index = 0;
    }
    const Word address = span.address + index * sizeof(Element);
    if (after_launch && span.poison != 0 && holds_poison(address, span.poison) &&
        (span.second == 0 || holds_poison(span.second + index * sizeof(Element), ~span.poison))) {
      misread = {input, true, index};
    }
    return *reinterpret_cast<const Element*>(address);
  }
};

// Calls visit(i, evaluate) for this thread's elements. Each call of evaluate() gives the value of
// the expression at i.
template <int digits, class Expression, class Visit>
void each_element(const Job& job, Misread& misread, Expression expression, Visit visit) {
  const long long start = job.begin + blockIdx.x * job.chunk;
  const long long end = min(start + job.chunk, job.end);
#pragma unroll 1
  for (long long i = start + threadIdx.x; i < end; i += block_threads) {
    Random<digits> random{job.seed + i * 0x9E3779B97F4A7C15ULL};
    visit(i, [&] { return expression(i, i / job.columns % job.rows, i % job.columns, random); });
  }
  Misread& shared = reinterpret_cast<Ledger*>(job.ledger)->misread;
  if (misread.input != 0 && atomicCAS(&shared.input, 0, misread.input) == 0) {
    shared.unwritten = misread.unwritten;
    shared.index = misread.index;
  }
}

// An expression that gives a number, for a vector or a struct, is evaluated for each scalar.
template <class Element, int digits, class Expression>
void fill(const Job& job, Misread& misread, Expression expression) {
  each_element<digits>(job, misread, expression, [&](long long i, auto evaluate) {
    const Word address = job.target + i * sizeof(Element);
    if constexpr (same<decltype(evaluate()), Element>) {
      *reinterpret_cast<Element*>(address) = evaluate();
    } else {
      Layout<Element>::each([&](auto field, Word offset) {
        field.store(address + offset, typename decltype(field)::Type(evaluate()));
      });
    }
  });
}

}  // namespace kernelpad::harness

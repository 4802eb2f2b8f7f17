// The scalar types of the harness. It includes no header, since headers cost more than all of it.
// Every function is device code: see HarnessSource::job.
namespace kernelpad::harness {

template <class Left, class Right>
constexpr bool same = false;
template <class Type>
constexpr bool same<Type, Type> = true;

struct Half {
  unsigned short bits;

  Half() = default;
  template <class Value>
  Half(Value value) {
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(float(value)));
  }
  operator float() const {
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
    return value;
  }
};

struct Bfloat16 {
  unsigned short bits;

  Bfloat16() = default;
  template <class Value>
  Bfloat16(Value value) {
    const float real = float(value);
    const unsigned wide = __float_as_uint(real);
    bits = real != real ? 0x7FFF : (wide + 0x7FFF + ((wide >> 16) & 1)) >> 16;
  }
  operator float() const { return __uint_as_float(unsigned(bits) << 16); }
};

// The spacing of a floating-point type's values at 1, and at 0. Both are 0 for other types.
template <class Type>
constexpr double epsilon() {
  return same<Type, double>     ? 0x1p-52
         : same<Type, float>    ? 0x1p-23
         : same<Type, Half>     ? 0x1p-10
         : same<Type, Bfloat16> ? 0x1p-7
                                : 0;
}
template <class Type>
constexpr double smallest() {
  return same<Type, double>     ? 0x1p-1074
         : same<Type, float>    ? 0x1p-149
         : same<Type, Half>     ? 0x1p-24
         : same<Type, Bfloat16> ? 0x1p-133
                                : 0;
}
template <class Type>
constexpr bool is_real = epsilon<Type>() != 0;

template <int bytes>
struct Sized;
template <>
struct Sized<1> {
  using Bits = unsigned char;
};
template <>
struct Sized<2> {
  using Bits = unsigned short;
};
template <>
struct Sized<4> {
  using Bits = unsigned;
};
template <>
struct Sized<8> {
  using Bits = Word;
};

template <class To, class From>
To bit_cast(const From& from) {
  To to;
  memcpy(&to, &from, sizeof(To));
  return to;
}

// A scalar field of an element type. `aligned` is false in a packed struct.
template <class Scalar, int field_index, bool aligned>
struct Field {
  using Type = Scalar;
  using Bits = typename Sized<sizeof(Type)>::Bits;
  static constexpr int index = field_index;

  static Bits load(Word address) {
    Bits bits;
    if constexpr (aligned) {
      bits = *reinterpret_cast<const Bits*>(address);
    } else {
      memcpy(&bits, reinterpret_cast<const char*>(address), sizeof(bits));
    }
    return bits;
  }

  static void store(Word address, Type value) {
    if constexpr (aligned) {
      *reinterpret_cast<Type*>(address) = value;
    } else {
      memcpy(reinterpret_cast<char*>(address), &value, sizeof(value));
    }
  }

  // A bool is read as its byte, since one that holds neither 0 nor 1 is wrong.
  static auto value(Bits bits) {
    if constexpr (same<Type, bool>) {
      return bits;
    } else {
      return bit_cast<Type>(bits);
    }
  }

  // What Device::fill leaves at this address.
  static Bits poison(unsigned short pattern, Word address) {
    const Word repeated = pattern * 0x0001000100010001ULL;
    const bool odd = (sizeof(Type) == 1 || !aligned) && (address & 1) != 0;
    return Bits(odd ? repeated >> 8 | repeated << 56 : repeated);
  }
};

// Generated for each element type: `fields`, their number, and `each(visit)`, which calls
// visit(Field, offset) for every scalar.
template <class Element>
struct Layout;

// Any number, held so that it compares exactly with any integer.
struct Exact {
  double real;
  Word bits;
  bool whole;  // `bits` and `negative` hold it
  bool negative;

  template <class Value>
  Exact(Value value) : real(double(value)), negative(value < 0) {
    if constexpr (is_real<Value>) {
      whole = real == trunc(real) && real >= -0x1p63 && real < 0x1p64;
      bits = negative ? Word((long long)real) : Word(real);
    } else {
      whole = true;
      bits = Word(value);
    }
  }

  double distance(const Exact& other) const {
    if (!whole || !other.whole || negative != other.negative) {
      return fabs(real - other.real);
    }
    return double(bits > other.bits ? bits - other.bits : other.bits - bits);
  }

  bool operator==(const Exact& other) const {
    return whole && other.whole && negative == other.negative && bits == other.bits;
  }
};

}  // namespace kernelpad::harness

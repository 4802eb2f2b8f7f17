// Compares a buffer with what is expected of it, under the rules of docs/checks.md.
namespace kernelpad::harness {

// The value of a `holds` expression.
struct Condition {
  bool holds;

  template <class Value>
  Condition(Value value) : holds(value) {
    static_assert(!is_real<Value>, "it must be true or false; compare a number with 'equals'");
  }
};

// An expected element in memory. Its scalars are of type Converted, unless that is void.
template <class Converted>
struct Stored {
  Word address;
};

// The geometric mean and the signs of the expected values, and the worst errors, for one thread.
struct FieldTally {
  double mantissa = 1;  // the product of the magnitudes is mantissa × 2^exponent
  long long exponent = 0;
  unsigned magnitudes = 0;
  unsigned traits = 0;
  double largest_error = 0;
  double largest_excess = 0;
  double largest_relative = 0;
  double largest_scaled = 0;

  void survey(double expected) {
    const double magnitude = fabs(expected);
    if (magnitude > 0 && magnitude <= 0x1.fffffffffffffp1023) {
      const bool tiny = magnitude < 0x1p-900;  // scaled first, in case it is subnormal
      const Word bits = bit_cast<Word>(mantissa * (magnitude * (tiny ? 0x1p200 : 0.5)));
      exponent += int(bits >> 52) - (tiny ? 1223 : 1022);
      mantissa = bit_cast<double>((bits & 0x000FFFFFFFFFFFFFULL) | 0x3FF0000000000000ULL);
      ++magnitudes;
      traits |= (expected > 0 ? some_positive : some_negative) |
                (expected == trunc(expected) ? 0 : some_fraction);
    }
  }

  void note(double error, double magnitude, const FieldLedger& field) {
    largest_error = fmax(largest_error, error);
    largest_excess = fmax(largest_excess, error - field.rtol * magnitude);
    largest_relative = fmax(largest_relative, error / magnitude);
    largest_scaled = fmax(largest_scaled, error / fmax(magnitude, field.scale));
  }

  // Every thread of the warp calls this.
  void add_to(FieldLedger& field) {
    double log2_sum = double(exponent) + __log2f(float(mantissa));
#pragma unroll 1
    for (int lanes = 16; lanes > 0; lanes /= 2) {
      log2_sum += __shfl_xor_sync(~0U, log2_sum, lanes);
      magnitudes += __shfl_xor_sync(~0U, magnitudes, lanes);
      traits |= __shfl_xor_sync(~0U, traits, lanes);
    }
    if (threadIdx.x % 32 == 0 && magnitudes > 0) {
      atomicAdd(&field.log2_sum, log2_sum);
      atomicAdd(&field.magnitudes, Word(magnitudes));
      atomicOr(&field.traits, traits);
    }
    if (largest_error > 0) {
      atomicMax(&field.largest_error, bit_cast<Word>(largest_error));
      atomicMax(&field.largest_excess, bit_cast<Word>(largest_excess));
      atomicMax(&field.largest_relative, bit_cast<Word>(largest_relative));
      atomicMax(&field.largest_scaled, bit_cast<Word>(largest_scaled));
    }
  }
};

template <class Element>
class Checker {
 public:
  explicit Checker(const Job& job) : job_(job), ledger_(*reinterpret_cast<Ledger*>(job.ledger)) {
    for (int index = 0; index < fields; ++index) {
      rtol_[index] = ledger_.fields[index].rtol;
      atol_[index] = ledger_.fields[index].atol;
    }
  }

  template <class Expected>
  void element(long long i, const Expected& expected) {
    unsigned flaws = 0;
    Layout<Element>::each([&](auto field, Word offset) {
      const Word position = i * sizeof(Element) + offset;
      const auto got = field.load(job_.target + position);
      unsigned found = 0;
      const auto wanted = pick(field, offset, expected, found);
      const bool kept = job_.initial != 0 && field.load(job_.initial + position) == got;
      sightings_ |= kept ? 0 : saw_change;
      survey(field, wanted);
      if (job_.poison != 0 && got == field.poison(job_.poison, position) &&
          is_unwritten(field, position, wanted)) {
        found = flaw_unwritten;
      } else {
        found |= compare(field, field.value(got), wanted, kept);
        if (found == 0 && job_.poison_about && may_be_from_poison(field, position, got, expected)) {
          sightings_ |= job_.second == 0 ? saw_ambiguous_poison : 0;
          found = differs_in_second_run(field, position, got) ? flaw_from_poison : 0;
        }
      }
      const bool first_wrong = found != 0 && flaws == 0;
      if (job_.describe && (job_.described_offset == offset ||
                            (job_.described_offset == first_wrong_scalar && first_wrong))) {
        ledger_.detail = {field.index, found, offset, got};
        describe(wanted);
      }
      flaws |= found;
    });
    if (flaws != 0) {
      const bool unwritten = (flaws & flaw_unwritten) != 0;
      first_ = mismatches_++ == 0 ? i : first_;
      unwritten_ += unwritten;
      kept_ += (flaws & flaw_kept) != 0;
      flaws_ |= flaws;
      (unwritten ? ledger_.unwritten_cells : ledger_.wrong_cells)[i >> job_.cell_shift] = 1;
      if (job_.marks != 0) {
        reinterpret_cast<unsigned char*>(job_.marks)[i] |= unwritten ? mark_unwritten : mark_wrong;
      }
    }
  }

  void finish() {
    for (int index = 0; index < fields; ++index) {
      tallies_[index].add_to(ledger_.fields[index]);
    }
    if ((sightings_ & ~ledger_.sightings) != 0) {
      atomicOr(&ledger_.sightings, sightings_);
    }
    if (mismatches_ > 0) {
      atomicAdd(&ledger_.mismatches, Word(mismatches_));
      atomicAdd(&ledger_.unwritten, Word(unwritten_));
      atomicAdd(&ledger_.kept, Word(kept_));
      atomicMin(&ledger_.first, Word(first_));
      atomicOr(&ledger_.flaws, flaws_);
    }
  }

 private:
  static constexpr int fields = Layout<Element>::fields;

  // What is expected of one scalar: a Condition, a double for a real, or an Exact for an integer.
  template <class Scalar, class Expected>
  auto pick(Scalar field, Word offset, const Expected& expected, unsigned&) {
    if constexpr (same<Expected, Condition>) {
      return expected;
    } else if constexpr (same<Expected, Element>) {
      const char* bytes = reinterpret_cast<const char*>(&expected) + offset;
      typename Scalar::Bits bits;
      memcpy(&bits, bytes, sizeof(bits));
      return widen<Scalar>(field.value(bits));
    } else {
      return widen<Scalar>(expected);
    }
  }

  template <class Scalar, class Converted>
  auto pick(Scalar field, Word offset, Stored<Converted> stored, unsigned& flaws) {
    if constexpr (same<Converted, void>) {
      return widen<Scalar>(read_stored(field, stored.address + offset, flaws));
    } else {
      const Word place = offset / sizeof(typename Scalar::Type) * sizeof(Converted);
      return double(read_stored(Field<Converted, 0, true>(), stored.address + place, flaws));
    }
  }

  template <class Scalar>
  auto read_stored(Scalar field, Word address, unsigned& flaws) {
    const auto bits = field.load(address);
    if (is_real<typename Scalar::Type> && job_.stored_poison != 0 &&
        bits == field.poison(job_.stored_poison, address)) {
      flaws |= flaw_expected_unwritten;
    }
    return field.value(bits);
  }

  template <class Scalar, class Value>
  static auto widen(const Value& value) {
    if constexpr (is_real<typename Scalar::Type>) {
      return double(value);
    } else {
      return Exact(value);
    }
  }

  template <class Scalar, class Expected>
  void survey(Scalar field, const Expected& expected) {
    if constexpr (same<Expected, double>) {
      tallies_[field.index].survey(expected);
    }
  }

  template <class Scalar, class Value>
  unsigned compare(Scalar, Value, Condition condition, bool) {
    return condition.holds ? 0 : flaw_condition;
  }

  template <class Scalar>
  bool accepts(Scalar field, const Exact& got, const Exact& expected) const {
    const double atol = atol_[field.index];
    return got == expected ||
           (atol > 0 && got.distance(expected) - rtol_[field.index] * fabs(expected.real) <= atol);
  }

  template <class Scalar, class Value>
  unsigned compare(Scalar field, Value value, const Exact& expected, bool) {
    const Exact got(value);
    if (accepts(field, got, expected)) {
      return 0;
    }
    tallies_[field.index].note(got.distance(expected), fabs(expected.real),
                               ledger_.fields[field.index]);
    const bool fits = Exact(Value(expected.bits)) == expected;
    return flaw_integer | (fits ? 0 : flaw_expected_too_wide);
  }

  template <class Scalar, class Value>
  unsigned compare(Scalar field, Value value, double expected, bool kept) {
    const double got = double(value);
    const double magnitude = fabs(expected);
    const double error = fabs(got - expected);
    unsigned flaws = 0;
    // A NaN or an infinity on either side makes this comparison false.
    if (!(error - rtol_[field.index] * magnitude <= atol_[field.index])) {
      if (!isfinite(got) || !isfinite(expected)) {
        return got == expected || (got != got && expected != expected) ? 0 : flaw_not_finite;
      }
      tallies_[field.index].note(error, magnitude, ledger_.fields[field.index]);
      flaws = flaw_tolerance;
    }
    if (kept && job_.kept_values_fail) {
      const double power = bit_cast<double>(bit_cast<Word>(got) & 0x7FF0000000000000ULL);
      flaws |= error > 4 * fmax(power * epsilon<Value>(), smallest<Value>()) ? flaw_kept : 0;
    }
    return flaws;
  }

  // A float's poison is a NaN that no arithmetic gives. An integer's may be a real result, which
  // only a second run, with the complement as poison, can tell.
  template <class Scalar, class Expected>
  bool is_unwritten(Scalar field, Word position, const Expected& expected) {
    using Type = typename Scalar::Type;
    if constexpr (!is_real<Type> && !same<Type, bool>) {
      if (job_.second != 0) {
        return field.load(job_.second + position) == field.poison(~job_.poison, position);
      }
      bool plausible = sizeof(Type) <= 2;
      if constexpr (same<Expected, Condition>) {
        plausible |= expected.holds;
      } else {
        const Exact got(field.value(field.poison(job_.poison, position)));
        plausible |= accepts(field, got, expected);
      }
      sightings_ |= plausible ? saw_ambiguous_poison : 0;
    }
    return true;
  }

  // Arithmetic on poison gives a NaN, or an integer near the poison. Either would match a reference
  // that makes the same mistake.
  template <class Scalar, class Expected>
  bool may_be_from_poison(Scalar field, Word position, typename Scalar::Bits got, const Expected&) {
    using Bits = typename Scalar::Bits;
    if constexpr (is_real<typename Scalar::Type>) {
      return isnan(double(field.value(got)));
    } else if constexpr (same<Expected, Stored<void>>) {
      constexpr Word reach = sizeof(Bits) == 8 ? 1ULL << 48 : 1 << 24;
      return job_.stored_poison != 0 &&
             Bits(got - field.poison(job_.poison, position) + reach) < 2 * reach;
    } else {
      return false;
    }
  }

  template <class Scalar>
  bool differs_in_second_run(Scalar field, Word position, typename Scalar::Bits got) const {
    if (job_.second == 0) {
      return false;
    }
    const auto again = field.load(job_.second + position);
    return is_real<typename Scalar::Type> ? !isnan(double(field.value(again))) : again != got;
  }

  void describe(Condition) {}

  void describe(double expected) {
    ledger_.detail.expected = bit_cast<Word>(expected);
    ledger_.detail.expected_kind = ValueKind::real;
  }

  void describe(const Exact& expected) {
    if (!expected.whole) {
      return describe(expected.real);
    }
    ledger_.detail.expected = expected.bits;
    ledger_.detail.expected_kind =
        expected.negative ? ValueKind::signed_integer : ValueKind::unsigned_integer;
  }

  const Job& job_;
  Ledger& ledger_;
  double rtol_[fields];
  double atol_[fields];
  FieldTally tallies_[fields];
  long long first_ = 0;
  unsigned mismatches_ = 0;
  unsigned unwritten_ = 0;
  unsigned kept_ = 0;
  unsigned flaws_ = 0;
  unsigned sightings_ = 0;
};

template <class Element, int digits, class Expression>
void check(const Job& job, Misread& misread, Expression expression) {
  Checker<Element> checker(job);
  each_element<digits>(job, misread, expression,
                       [&](long long i, auto evaluate) { checker.element(i, evaluate()); });
  checker.finish();
}

}  // namespace kernelpad::harness

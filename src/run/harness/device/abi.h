#ifndef KERNELPAD_HARNESS_ABI_H
#define KERNELPAD_HARNESS_ABI_H

// What the host and the harness's kernels pass to each other. Both compile this text, so it
// includes nothing. Its constants are enumerators, since variables would end up in the module.
namespace kernelpad::harness {

using Word = unsigned long long;

enum : int {
  block_threads = 256,
  most_fields = 256,
  map_cells = 4096,
};

enum : unsigned char {
  mark_wrong = 1,
  mark_unwritten = 2,
};

enum : Word {
  first_wrong_scalar = ~0ULL,  // as Job::described_offset
};

// The first parameter of every kernel. Addresses are 0 where there is nothing.
struct Job {
  long long begin;  // the elements to visit
  long long end;
  long long chunk;  // elements for each block
  long long rows;
  long long columns;
  Word seed;
  Word target;         // the buffer to fill or check
  Word initial;        // the target as it was before the launches
  Word second;         // the target after a run with the second poison
  Word stored;         // expected values, or those to convert
  Word stored_stride;  // in bytes; 0 repeats one element
  Word ledger;
  Word marks;  // a byte for each element, which gets mark_wrong or mark_unwritten
  Word described_offset;
  unsigned short poison;         // 0 unless the target is an output
  unsigned short stored_poison;  // 0 unless the expected values come from an output
  int cell_shift;                // an element's cell in the map is its index shifted by this
  bool kept_values_fail;
  bool poison_about;  // some buffer is an output, so arithmetic may have carried its poison here
  bool describe;      // fill in Ledger::detail, for the scalar at `described_offset`
};

// A buffer that an expression reads. It has a count of 0 if it has no contents yet.
struct Span {
  Word address;
  long long count;
  unsigned short poison;  // as in Job
  Word second;
};

// A read of something that is not there.
struct Misread {
  int input;  // counting from 1; 0 if there was none
  bool unwritten;
  long long index;
};

// What the host asks of one scalar field, and what a check saw in it. Maxima are the bits of
// doubles that are not negative, which order like integers.
struct FieldLedger {
  double rtol;
  double atol;
  double scale;  // the least magnitude that largest_scaled is relative to

  // Of the expected values that are finite and not zero.
  double log2_sum;
  Word magnitudes;
  unsigned traits;

  // Of the values that are out of tolerance.
  Word largest_error;
  Word largest_excess;  // error - rtol × |expected|
  Word largest_relative;
  Word largest_scaled;
};

// FieldLedger::traits
enum : unsigned {
  some_positive = 1,
  some_negative = 2,
  some_fraction = 4,
};

// Ledger::flaws: why elements failed.
enum : unsigned {
  flaw_tolerance = 1,  // of a real
  flaw_not_finite = 2,
  flaw_unwritten = 4,
  flaw_kept = 8,
  flaw_condition = 16,
  flaw_expected_unwritten = 32,
  flaw_integer = 64,
  flaw_expected_too_wide = 128,  // for the buffer's integer type
  flaw_from_poison = 256,        // it differs with the other poison
};

// Ledger::sightings
enum : unsigned {
  saw_ambiguous_poison = 1,  // only a run with the other poison can judge some value
  saw_change = 2,            // from Job::initial
};

enum class ValueKind { none, signed_integer, unsigned_integer, real };

// One scalar of one element.
struct Detail {
  int field;
  unsigned flaws;
  Word offset;
  Word got;
  Word expected;
  ValueKind expected_kind;
};

struct Ledger {
  Word mismatches;
  Word unwritten;
  Word kept;
  Word first;  // the lowest index that failed
  unsigned flaws;
  unsigned sightings;
  Misread misread;
  Detail detail;
  unsigned char wrong_cells[map_cells];
  unsigned char unwritten_cells[map_cells];
  FieldLedger fields[most_fields];
};

}  // namespace kernelpad::harness

#endif

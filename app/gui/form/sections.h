#pragma once

#include "form/form.h"

// The parts of the form.
namespace kernelpad::gui {

void draw_launches(Form& form);
void draw_vars(Form& form);
void draw_buffers(Form& form);
void draw_checks(Form& form);
void draw_references(Form& form);
void draw_defines(Form& form);
// The keys at the top of the file.
void draw_settings(Form& form);

// A row for each argument of a launch or a reference.
void draw_arguments(Form& form, const patch::Path& launch);

// A line of an element expression's list, which turns the expression into a function body.
void draw_body_choice(const Form& form, const patch::Path& path);

struct ScalarType {
  const char* name;
  uint64_t bytes;
};

// The types that lists offer. A field takes any other.
constexpr auto scalar_types = std::to_array<ScalarType>({
    {"float", 4},
    {"double", 8},
    {"half", 2},
    {"__nv_bfloat16", 2},
    {"int", 4},
    {"unsigned int", 4},
    {"long long", 8},
    {"unsigned long long", 8},
    {"short", 2},
    {"unsigned short", 2},
    {"char", 1},
    {"unsigned char", 1},
});

}  // namespace kernelpad::gui

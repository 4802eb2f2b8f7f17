#include "standin.h"

using namespace kernelpad;
using namespace kernelpad::standin;

namespace {

Event* event_of(CUevent event) {
  return reinterpret_cast<Event*>(event);
}

}  // namespace

CUresult cuStreamCreate(CUstream* stream, unsigned /*flags*/) {
  return in_context([&](Context& context) {
    *stream = reinterpret_cast<CUstream>(context.device->create_stream().release());
  });
}

CUresult cuStreamDestroy(CUstream stream) {
  return in_context([&](Context&) { delete stream_of(stream); });
}

CUresult cuEventCreate(CUevent* event, unsigned /*flags*/) {
  return in_context([&](Context& context) {
    *event = reinterpret_cast<CUevent>(context.device->create_event().release());
  });
}

CUresult cuEventDestroy(CUevent event) {
  return in_context([&](Context&) { delete event_of(event); });
}

CUresult cuEventRecord(CUevent event, CUstream stream) {
  return in_context(
      [&](Context& context) { context.device->record(*event_of(event), stream_of(stream)); });
}

CUresult cuEventSynchronize(CUevent event) {
  return in_context([&](Context& context) {
    event_of(event)->wait();
    return context.synchronize();
  });
}

// cuda.h maps this name to a later version, which drivers for CUDA 12 lack.
#undef cuEventElapsedTime
extern "C" [[gnu::visibility("default")]] CUresult cuEventElapsedTime(float* milliseconds,
                                                                      CUevent start, CUevent end) {
  return in_context(
      [&](Context&) { *milliseconds = event_of(end)->milliseconds_since(*event_of(start)); });
}

#pragma once

#include "run/inspection/query.h"
#include "run/inspection/scanner.h"

// Each throws Error for a query that is past its limits.
namespace kernelpad {

Cells summarise(const Contents& contents, const CellsQuery& query);
Elements summarise(const Contents& contents, const ElementsQuery& query);
Histogram summarise(const Contents& contents, const HistogramQuery& query);

}  // namespace kernelpad

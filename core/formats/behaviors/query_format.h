#pragma once

#include "core/behavior/queries/query.h"
#include "core/storage/yaml/field.h"

namespace waywright {

Query readQuery(const Field& root, const std::string& fallbackName);
Data writeQuery(const Query& query, Data into);

/// The `queries` of an export.
Data writeQueries(const SharedByName<Query>& queries);

} // namespace waywright

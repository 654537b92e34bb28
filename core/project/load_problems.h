#pragma once

#include "core/base/problem.h"

namespace waywright {

// What loading finds, among a project's other problems.

/// Whether `error` only says that a name is missing because `unreadable` is about the file that has it.
bool followsFrom(const Error& error, const Problem& unreadable);

void addBlanks(Problems& problems, const std::vector<Error>& blanks);

/// Lists unreadable files first, in place of the problems that follow from them.
void addUnreadable(Problems& problems, const Problems& unreadable);

} // namespace waywright

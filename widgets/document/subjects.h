#pragma once

#include "core/base/problem.h"

#include <optional>

namespace waywright {

class Document;

// What every kind of selectable thing can do, so that the outline, the inspector, the map and the
// graph all do it the same way. Each change is one undo step.

// The `index` of a structure is one of its points, and that of a shape one of its vertices.

bool isInLevel(const Subject& subject);
bool isInBehavior(const Subject& subject);

/// Parts of a level or behavior exist only while that one is shown.
bool exists(const Subject& subject, const Document& document);

/// Empty for things that have no name of their own.
std::string nameOf(const Subject& subject, const Document& document);

/// Why it cannot take this name, or nothing.
std::optional<std::string> faultInName(const Subject& subject, const std::string& name,
                                       const Document& document);

bool canRename(const Subject& subject);
bool canDuplicate(const Subject& subject);
bool canRemove(const Subject& subject, const Document& document);

/// The name must have no fault.
void renameSubject(const Subject& subject, const std::string& typed, Document& document);
void duplicateSubject(const Subject& subject, Document& document);
void removeSubject(const Subject& subject, Document& document);

/// Adds and selects a level, behavior, library state, query, material or agent.
void addSubject(Subject::Kind kind, Document& document);

/// To a place in the order of drawing, from 0 at the back. One past the end means the front.
void restackSubject(const Subject& subject, std::size_t place, Document& document);

} // namespace waywright

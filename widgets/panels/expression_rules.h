#pragma once

#include "core/behavior/behavior.h"
#include "core/behavior/vocabulary.h"
#include "core/level/input.h"
#include "widgets/panels/text_field.h"

namespace waywright {

class Document;

struct Program;

/// The names that the selection's expressions can use: those of the behavior shown. A library state has its
/// parameters, and the names of the first behavior that uses it; a query likewise has its own three.
Program namesInScope(const Document& document);

/// Checks and completes an expression of one type, or of any. It may be left empty.
TextRules expressionRules(std::optional<Type> type, const QString& placeholder, const Document& document);

/// Checks and completes an expression of the shown behavior that must suit `parameter`.
TextRules rulesFor(const ParameterSpec& parameter, const Document& document);

/// The same for a condition, which may be left empty.
TextRules conditionRules(const QString& placeholder, const Document& document);

/// Checks and completes an expression that is asked about `npc` from outside, or about any NPC if that is
/// empty.
TextRules probeRules(const Document& document, const std::string& level, const std::string& npc,
                     bool isCondition, const Inputs& inputs);

/// Like `conditionRules`, for the value that `set` gives a variable.
TextRules assignmentRules(const std::string& variable, const Document& document);

} // namespace waywright

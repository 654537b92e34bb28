#pragma once

#include "core/base/problem.h"

#include <QString>

class QWidget;

namespace waywright {

// What the editor asks wherever work could be lost. Closing a dialog gives the answer that loses nothing.

struct AutosaveNote;

enum class AutosaveChoice { Restore, Discard, Later };
AutosaveChoice askAboutAutosave(const AutosaveNote& note, QWidget* parent);

/// For files that changed outside and have unsaved edits too.
bool askToKeepEdits(const std::vector<std::string>& files, QWidget* parent);

bool askToSaveOver(const std::vector<std::string>& files, QWidget* parent);

/// `isBuiltOver` if a save is what asks.
bool askToGiveUpGround(const Problems& holes, bool isBuiltOver, QWidget* parent);

enum class AfterFailedSave { SaveAs, TryAgain, Cancel };
AfterFailedSave askAfterFailedSave(const Error& error, QWidget* parent);

} // namespace waywright

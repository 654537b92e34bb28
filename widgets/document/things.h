#pragma once

#include "widgets/document/level_list.h"

namespace waywright {

// What is done to several of a level's things at once, whatever their kinds. Each edit is one undo step.

/// All that can be selected together.
ThingNames thingsIn(const Level& level);
bool canBeAmongThings(const Subject& subject, const Level& level);

/// In points of the world.
std::vector<glm::dvec3> pointsOf(const ThingName& thing, const Level& level);
glm::dvec3 middleOf(const ThingNames& things, const Level& level);

/// Between two points of the world. On curved ground it goes round.
Motion motionBetween(const Level& level, const glm::dvec3& from, const glm::dvec3& to);
Motion motionAbout(const Level& level, const glm::dvec3& point, double degrees);

/// It leaves those that are locked.
void moveThings(Level& level, const ThingNames& things, const Motion& motion);

/// The selected things, or the selected one.
ThingNames chosenThings(const Document& document);

/// The copies lie beside them, and are selected. An NPC's copy walks the copy of its route.
void duplicateChosenThings(Document& document);
void removeChosenThings(Document& document);
void groupChosenThings(Document& document);

/// Hides or locks them, unless all are so already; then it takes that back.
void toggleThings(Document& document, const ThingNames& things, ThingNames Arrangement::*flag);

/// What the map shows of it.
std::shared_ptr<const Level> withoutHiddenThings(std::shared_ptr<const Level> level);

} // namespace waywright

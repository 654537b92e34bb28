#pragma once

#include <QString>

#include <functional>
#include <vector>

class QPoint;
class QWidget;

namespace waywright {

/// Names, each with a line that explains it.
using Choices = std::vector<std::pair<QString, QString>>;

/// A list that narrows as the designer types. Enter or a click chooses.
void popUpChoices(const QPoint& globalPosition, const Choices& choices,
                  const std::function<void(const std::string&)>& choose, QWidget* parent, int width = 290);

} // namespace waywright

#pragma once

#include <QDoubleSpinBox>

#include <functional>

class QFormLayout;

namespace waywright {

struct NumberRequest {
    double value;
    double lowest;
    double highest;
    int decimals;
    QString suffix;
};

/// Adds a number to a dialog's form. `take` gets each new value.
QDoubleSpinBox* addNumberRow(QFormLayout& form, const QString& label, const NumberRequest& request,
                             const std::function<void(double)>& take);

} // namespace waywright

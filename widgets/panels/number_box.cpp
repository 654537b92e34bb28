#include "widgets/panels/number_box.h"

#include "core/base/text.h"
#include "widgets/theme/theme.h"

#include <QFormLayout>

namespace waywright {
namespace {

/// Shows 0.25, and not 0.250000.
class BriefSpinBox : public QDoubleSpinBox {
public:
    [[nodiscard]] QString textFromValue(double value) const override
    {
        return qt(formatRounded(value, decimals()));
    }
};

} // namespace

QDoubleSpinBox* addNumberRow(QFormLayout& form, const QString& label, const NumberRequest& request,
                             const std::function<void(double)>& take)
{
    auto* box = new BriefSpinBox;
    box->setLocale(QLocale::c());
    box->setDecimals(request.decimals);
    box->setRange(request.lowest, request.highest);
    box->setSingleStep(request.decimals > 0 ? 0.05 : 1);
    box->setSuffix(request.suffix);
    box->setValue(request.value);
    QObject::connect(box, &QDoubleSpinBox::valueChanged, box, take);
    form.addRow(label, box);
    return box;
}

} // namespace waywright

#include "core/base/result.h"

namespace waywright {

std::string Error::toString() const
{
    if (where.file.empty())
        return message;
    std::string place = where.file;
    if (where.line > 0)
        place += ":" + std::to_string(where.line) + ":" + std::to_string(where.column > 0 ? where.column : 1);
    return place + ": " + message;
}

} // namespace waywright

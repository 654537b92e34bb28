#pragma once

#include "core/exchange/importers.h"
#include "tests/support/fixtures.h"

namespace waywright {

/// What the importers' suites share.
class ImportingTest : public QObject {
protected:
    Result<Level> imported(const std::string& name, const std::string& bytes,
                           const ImportSettings& settings = {})
    {
        return importLevel(m_scratch.write(name, bytes), settings);
    }

    void checkRefusal(const std::string& name, const std::string& bytes, const std::string& cause)
    {
        const std::string error = errorOf(imported(name, bytes));
        QVERIFY2(error.find(cause) != std::string::npos, (cause + " is not in " + error).c_str());
    }

    Scratch m_scratch;
};

} // namespace waywright

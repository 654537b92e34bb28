#include "core/formats/recordings/recording_format.h"
#include "core/storage/yaml/yaml_parser.h"
#include "tests/support/limit_cases.h"
#include "tests/support/suite.h"

namespace waywright {

class LimitsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatPassesALimitIsRefusedByName()
    {
        Scratch scratch;
        for (const LimitCase& each : writeLimitCases(scratch)) {
            const std::string verdict = each.verdict();
            QVERIFY2(
                each.cause.empty() ? verdict.empty() : verdict.find(each.cause) != std::string::npos,
                (textOf(each.path) + " should give '" + each.cause + "', not '" + verdict + "'").c_str());
        }
    }

    void onlyBracketsThatNestCount()
    {
        const auto nested = [](int depth) { return std::string(depth, '[') + std::string(depth, ']'); };
        QVERIFY(parseYaml(nested(100), "f"));
        QCOMPARE(errorOf(parseYaml(nested(101), "f")), "f:1:101: lists and maps nest at most 100 deep");
        QCOMPARE(parseYaml("a: '" + std::string(500, '[') + "'\nb: 1", "f")->children.size(), 2U);
    }

    void theTransitionsOfARecordingMayBeLong()
    {
        std::string text = "format: 1\nlevel: a\nticks: 9\nhash: \"0000000000000000\"\ntransitions:\n";
        for (int i = 0; i < 41000; ++i)
            text += "  - {tick: 5, npc: " + std::string(1000, 'a') + ", from: a, to: b}\n";
        Scratch scratch;
        QCOMPARE(loadRecording(scratch.write("r.yaml", text)).value().listedThrough, 4);
    }
};

const bool hasLimitsSuite = addSuite<LimitsTest>("limits");

} // namespace waywright

#include "limits_test.moc"

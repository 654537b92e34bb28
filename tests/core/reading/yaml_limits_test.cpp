#include "core/storage/yaml/yaml_parser.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/styled_yaml.h"
#include "tests/support/suite.h"

namespace waywright {

class YamlLimitsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void refusesWhatTheParserRefusesAndNothingElse()
    {
        QVERIFY(holdsForRandom(2000, [](Random& random) {
            const std::string text = randomStyledYaml(random);
            RC_LOG() << text;
            RC_ASSERT(errorOf(parseYaml(text, "f")) == "no error");
            const auto pick = [&](int most) { return static_cast<std::size_t>(random.between(1, most)); };
            for (const YamlLimits& limits : {YamlLimits{.nesting = pick(6)}, {.copiedNodes = pick(30)}})
                RC_ASSERT(checkYamlLimits(text, "f", limits).has_value() ==
                          parseYaml(text, "f", limits).has_value());
        }));
    }

    void aLongTextIsCountedBeforeItIsParsed()
    {
        const std::string mistakeThenLimit = "a: 1\na: 2\nb: " + std::string(101, '[');
        QVERIFY(errorOf(parseYaml(mistakeThenLimit, "f")).starts_with("f:2:1: the key 'a'"));
        QCOMPARE(errorOf(parseYaml(mistakeThenLimit + std::string(100000, ' '), "f")),
                 "f:3:103: lists and maps nest at most 100 deep");
    }
};

const bool hasYamlLimitsSuite = addSuite<YamlLimitsTest>("yaml_limits");

} // namespace waywright

#include "yaml_limits_test.moc"

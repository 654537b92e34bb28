#include "core/formats/yaml/yaml_parser.h"
#include "core/formats/yaml/yaml_skimmer.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/styled_yaml.h"
#include "tests/support/suite.h"

namespace waywright {

class YamlSkimmingTest : public QObject {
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
                RC_ASSERT(skimYaml(text, "f", limits).has_value() ==
                          parseYaml(text, "f", limits).has_value());
            const YamlLimits limits{.copiedBytes = pick(100)};
            RC_ASSERT(skimYaml(text, "f", limits).has_value() || !parseYaml(text, "f", limits).has_value());
        }));
    }

    void oddTextsThatTheParserReadsAreNotRefused()
    {
        for (const char* text : {"'',*a", "&a,-", "[]&a\n", ": &a []\nabcdef", "&a |\n,abcdef", "!!str|\n {{",
                                 ": &a [&a {}]\nc:\n*a\n", ":\n : &a\n abcdef", "k:\n &a |\n : abcdef",
                                 "&b : &a h\n -", "a:\n &a n\n :"}) {
            QVERIFY2(parseYaml(text, "f"), text);
            for (std::size_t most = 1; most < 8; ++most) {
                for (const YamlLimits& limits :
                     {YamlLimits{.nesting = most}, {.copiedNodes = most}, {.copiedBytes = most}})
                    QVERIFY2(skimYaml(text, "f", limits) || !parseYaml(text, "f", limits), text);
            }
        }
    }

    void aLongTextIsSkimmedBeforeItIsParsed()
    {
        const std::string mistakeThenLimit = "a: 1\na: 2\nb: " + std::string(101, '[');
        QVERIFY(errorOf(parseYaml(mistakeThenLimit, "f")).starts_with("f:2:1: the key 'a'"));
        QCOMPARE(errorOf(parseYaml(mistakeThenLimit + std::string(100000, ' '), "f")),
                 "f:3:103: lists and maps nest at most 100 deep");
    }
};

const bool hasYamlSkimmingSuite = addSuite<YamlSkimmingTest>("yaml_skimming");

} // namespace waywright

#include "yaml_skimming_test.moc"

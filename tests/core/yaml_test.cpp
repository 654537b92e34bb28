#include "core/base/text.h"
#include "core/project/patching/yaml_patcher.h"
#include "core/storage/files/text_file.h"
#include "core/storage/yaml/yaml_parser.h"
#include "core/storage/yaml/yaml_writer.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

namespace waywright {
namespace {

Data treeOf(const std::string& yaml)
{
    return parseYaml(yaml, "f").value();
}

std::string patched(const std::string& text, const Data& wanted)
{
    return patchYaml(text, wanted, [](const Data& parsed) { return parsed; });
}

std::string patched(const std::string& text, const std::string& wanted)
{
    return patched(text, treeOf(wanted));
}

std::string awkwardText(Random& random)
{
    static const std::array pieces{"a", "no", "010", " ", ": ", "#",    "'", "\"",  "\\", "\n",
                                   ",", "]",  "{",   "-", "é",  "null", "*", "1e3", "\t", "<<"};
    std::string text;
    for (int count = random.between(0, 3); count > 0; --count)
        text += pickFrom(pieces, random);
    return text;
}

Data randomTree(Random& random, int depth)
{
    const int kind = depth == 0 ? 0 : random.between(0, 3);
    if (kind == 0)
        return Data::ofText(awkwardText(random));
    Data node = kind == 1 ? Data::list() : Data::map();
    node.isFlow = random.between(0, 3) == 0;
    for (int count = random.between(0, 4); count > 0; --count) {
        const std::string key = kind == 1 ? "" : "k" + awkwardText(random);
        if (kind == 1 || node.find(key) == nullptr)
            node.add(key, randomTree(random, depth - 1));
    }
    return node;
}

void mutate(Data& node, Random& random)
{
    const int choice = random.between(0, 7);
    if (node.children.empty() || choice == 0) {
        const std::string key = node.key;
        node = randomTree(random, 2);
        node.key = key;
    } else if (choice == 1) {
        node.children.erase(node.children.begin() +
                            (&pickFrom(node.children, random) - node.children.data()));
    } else if (choice == 2) {
        std::swap(pickFrom(node.children, random), pickFrom(node.children, random));
    } else if (choice == 3) {
        node.add(node.kind == Data::Kind::Map ? std::to_string(random.next()) : "", randomTree(random, 2));
    } else {
        mutate(pickFrom(node.children, random), random);
    }
}

} // namespace

class YamlTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatIsWrittenReadsBack()
    {
        QVERIFY(holdsForRandom(500, [](Random& random) {
            const Data tree = Data::map().add("root", randomTree(random, 4));
            RC_LOG() << writeYaml(tree);
            RC_ASSERT(parseYaml(writeYaml(tree), "f") == tree);
        }));
        QCOMPARE(writeInline(Data::list()
                                 .append(Data::ofText("no"))
                                 .append(Data::ofText("010"))
                                 .append(Data::ofNumber(0.1))
                                 .append(Data::ofNumber(1e20)),
                             false),
                 "[\"no\", \"010\", 0.1, 1.0e+20]");
    }

    void anyEditIsPatchedInPlace()
    {
        QVERIFY(holdsForRandom(1500, [](Random& random) {
            Data tree = Data::map().add("root", randomTree(random, 4));
            const std::string untouched = "kept:   [1,2]  # odd spacing, which a rewrite would lose\n";
            const std::string text = writeYaml(tree) + untouched;
            for (int count = random.between(1, 3); count > 0; --count)
                mutate(tree.children[0], random);
            tree.add("kept", treeOf("[1, 2]"));
            RC_LOG() << text << "became\n" << patched(text, tree);
            RC_ASSERT(parseYaml(patched(text, tree), "f") == tree &&
                      patched(text, tree).ends_with(untouched));
        }));
    }

    void commentsStayWithTheirEntries()
    {
        const std::string text =
            "# top\na:  1   # one\n\n# about b\nb:\n- x # ex\n# about y\n- 'y'\nc: {p: 1,  q: 2}\n";
        QCOMPARE(patched(text, "{a: 5, b: [x, y], c: {p: 1, q: 3}}"),
                 "# top\na:  5   # one\n\n# about b\nb:\n- x # ex\n# about y\n- 'y'\nc: {p: 1,  q: 3}\n");
        QCOMPARE(
            patched(text, "{a: 1, renamed: [x, y], c: {p: 1, q: 2}}"),
            "# top\na:  1   # one\n\n# about b\nrenamed:\n- x # ex\n# about y\n- 'y'\nc: {p: 1,  q: 2}\n");
        QCOMPARE(patched(text, "{a: 1, b: [y, x, z]}"),
                 "# top\na:  1   # one\n\n# about b\nb:\n# about y\n- 'y'\n- x # ex\n- z\n");
        QCOMPARE(patched("a: {}  # none yet\nb:\nc: |\n  long\n  text\n", "a:\n  k: 1\nb: 2\nc: short"),
                 "a:  # none yet\n  k: 1\nb: 2\nc: short\n");
        QCOMPARE(patched("a: [set: {x: 1}] # c\n", "a: [set: {x: 2}]"), "a: [set: {x: 2}] # c\n");
    }

    void anEditToAnAnchorDoesNotReachItsAliases()
    {
        const std::string text = "a: &base {x: 1} # shared\nb:\n  <<: *base\n  y: 2\n";
        QVERIFY(treeOf(text) == treeOf("{a: {x: 1}, b: {x: 1, y: 2}}"));
        QCOMPARE(patched(text, "{a: {x: 1}, b: {x: 1, y: 3}}"),
                 "a: &base {x: 1} # shared\nb:\n  <<: *base\n  y: 3\n");
        QCOMPARE(patched(text, "{a: {x: 9}, b: {x: 1, y: 2}}"),
                 "a: &base {x: 9} # shared\nb:\n  x: 1\n  y: 2\n");
    }

    void badYamlIsRefusedWithItsPlace()
    {
        QCOMPARE(errorOf(parseYaml("a: 1\nb: 2\na: 3", "f")),
                 "f:3:1: the key 'a' is already on line 1; keep one of the two");
        QCOMPARE(errorOf(parseYaml("a:\n\tb: 2", "f")),
                 "f:2:1: this line is indented with a tab; YAML needs spaces");
        QCOMPARE(errorOf(parseYaml("a: 1\n<<<<<<< HEAD\n", "f")),
                 "f:2:1: this is a marker left by a git conflict; finish the merge first");
        QCOMPARE(errorOf(parseYaml("a: &x [*x]", "f")), "f:1:8: this alias stands inside its own anchor");
        for (const char* negation : {"when: !alive", "when: ! alive"})
            QCOMPARE(errorOf(parseYaml(negation, "f")), "f:1:7: YAML takes a leading '!' for a tag; write "
                                                        "'not' in a condition, or put text in quotes");
        QCOMPARE(errorOf(parseYaml("a:\n  b:1\n  c: 2", "f")), "f:2:4: a key's ':' needs a space after it");
        QVERIFY(errorOf(parseYaml(std::string(5000, '['), "f")).ends_with("nest at most 100 deep"));
        std::string bomb = "a0: &a0 [1, 1]\n";
        for (int i = 1; i < 40; ++i)
            bomb += QString("a%1: &a%1 [*a%2, *a%2]\n").arg(i).arg(i - 1).toStdString();
        QVERIFY(errorOf(parseYaml(bomb, "f")).find("aliases may stand for at most") != std::string::npos);
    }

    void everyEncodingReadsAlikeAndIsWrittenBack()
    {
        const std::string text = "name: Zoë 😀\nb: 1\n";
        const QString wide = QChar(0xfeff) + QString::fromStdString(text);
        const std::string utf16(reinterpret_cast<const char*>(wide.utf16()), wide.size() * 2);
        for (const std::string& bytes :
             {text, "\xef\xbb\xbf" + text, std::string("name: Zoë 😀\r\nb: 1\r\n"), utf16}) {
            const DecodedText decoded = decodeText(bytes, "f").value();
            QCOMPARE(decoded.text, text);
            QCOMPARE(encodeText(decoded.text, decoded.encoding), bytes);
        }
        QCOMPARE(errorOf(decodeText("a: 1\nZo\xeb: 1", "f")),
                 "f:2:3: this is not UTF-8 text; save the file as UTF-8");
    }
};

const bool hasYamlSuite = addSuite<YamlTest>("yaml");

} // namespace waywright

#include "yaml_test.moc"

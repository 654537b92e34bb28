#include "tests/support/comma_locale.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "widgets/graph/diagram_export.h"

#include <QXmlStreamReader>

namespace waywright {

class DiagramTextTest : public QObject {
    Q_OBJECT

    /// Laid out by Graphviz, since it has no layout.
    static std::string drawing(Layout& layout)
    {
        const auto behavior = behaviorFrom(R"(initial: "no"
states:
  "no": {transitions: [{to: "010", event: <b>x</b>}, {to: a&b, for: 2.5}, {to: <i>}]}
  "010": {transitions: [{to: 'a" -> "b'}]}
  a&b: {}
  <i>: {}
  'a" -> "b': {})");
        const Scratch scratch;
        const auto exported = exportDiagram(buildDiagram(behavior.value(), layout), scratch.path("a.svg"));
        return exported ? scratch.read("a.svg") : errorOf(exported);
    }

private Q_SLOTS:
    void namesStayTextInSvg()
    {
        Layout layout;
        QXmlStreamReader svg(QByteArray::fromStdString(drawing(layout)));
        QStringList texts;
        while (!svg.atEnd()) {
            if (svg.readNext() == QXmlStreamReader::StartElement && svg.name() == u"text")
                texts << svg.readElementText();
        }
        QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
        for (const char* name : {"no", "010", "a&b", "<i>", "a\" -> \"b", "on <b>x</b>"})
            QVERIFY2(texts.contains(name), qPrintable(texts.join('\n')));
    }

    void aDecimalCommaMovesNothing()
    {
        Layout usual;
        const std::string svg = drawing(usual);
        const CommaLocale german;
        QVERIFY(CommaLocale::isInForce());
        Layout inGerman;
        QCOMPARE(drawing(inGerman), svg);
        QVERIFY(inGerman == usual && usual.at("010").at.y > usual.at("no").at.y);
    }
};

const bool hasDiagramTextSuite = addSuite<DiagramTextTest>("diagram_text");

} // namespace waywright

#include "diagram_text_test.moc"

#include "ui/export/film_dialog.h"

#include "core/film/film.h"
#include "ui/document/document.h"
#include "ui/widgets/display_text.h"
#include "ui/widgets/optional_number.h"
#include "ui/widgets/panel_controls.h"
#include "ui/widgets/quantity_box.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QStandardItemModel>

namespace fellwalk {
namespace {

constexpr double suggestedSeconds = 20.0;

// At walking pace a hike would be a film of hours, which would take days to draw.
constexpr double longestUnhurriedWalk = 600.0;  // seconds
constexpr double hurriedSeconds = 60.0;

bool isLongWalk(const Route& route, const Document& document)
{
    const Frame& frame = document.terrain().frame;
    double length = 0.0;
    for (const Track& track : route.tracks) {
        for (std::size_t end = 1; end < track.size(); ++end) {
            length += glm::distance(frame.toLocal(track[end - 1].point), frame.toLocal(track[end].point));
        }
    }
    return !route.isFlight && length > longestUnhurriedWalk * document.settings().walkSpeed;
}

}  // namespace

FilmDialog::FilmDialog(QWidget& parent)
    : PictureDialog(parent, "Export Film", PictureForm::For::Film),
      m_source(new QComboBox),
      m_seconds(new OptionalNumber({"film-seconds", "Len&gth", "s", "At its own pace"}, filmLengths, suggestedSeconds)),
      m_rate(new QuantityBox("")),
      m_format(new QComboBox),
      m_noFfmpeg(asideLabel("MP4 and WebM need the ffmpeg program, which is not installed. PNG frames do not."))
{
    m_source->setObjectName("film-source");
    m_source->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_source->setMinimumContentsLength(28);
    m_rate->setObjectName("film-rate");
    m_rate->setRange(filmRates.low, filmRates.high);
    m_rate->setValue(FilmHeader().rate);
    m_format->setObjectName("film-format");
    m_format->addItems({"MP4", "WebM", "A folder of PNG frames"});  // in the order of FilmFormat
    m_noFfmpeg->setObjectName("film-no-ffmpeg");

    QFormLayout& rows = form().rows();
    rows.insertRow(0, "Film o&f", m_source);
    rows.insertRow(1, m_seconds->tick(), m_seconds);
    rows.addRow("Frames a &second", m_rate);
    rows.addRow("For&mat", m_format);
    rows.addRow(QString(), m_noFfmpeg);

    setTabOrder(m_source, m_seconds->tick());
    connect(m_source, &QComboBox::activated, this, &FilmDialog::suggestLength);
    connect(buttons().addButton("&Preview", QDialogButtonBox::ActionRole), &QPushButton::clicked, this,
            [this] { done(previewed); });
}

void FilmDialog::offerFor(const Document& document)
{
    const QString chosen = m_source->currentText();
    m_source->clear();
    m_sources.clear();
    const auto offer = [this](const QString& text, const FilmSource& film) {
        m_source->addItem(text);
        m_sources.push_back(film);
    };

    const SceneAnnotations& annotations = document.annotations();
    if (annotations.viewpoints.size() > 1) {
        offer("A tour of the viewpoints", {FilmSource::Kind::Tour});
    }
    for (std::size_t route = 0; route < annotations.routes.size(); ++route) {
        offer("Route: " + toQt(annotations.routes[route].name).simplified(),
              {FilmSource::Kind::Route, route, isLongWalk(annotations.routes[route], document)});
    }
    offer("Your trail", {FilmSource::Kind::Trail});
    offer("A script file", {FilmSource::Kind::ScriptFile});
    m_source->setCurrentIndex(std::max(m_source->findText(chosen), 0));
    m_source->setFocus();
    if (m_source->currentText() != chosen) {
        suggestLength();
    }
    offerAnalysis(document.markup().viewshed != nullptr);

    const bool canEncode = hasFfmpeg();
    for (const FilmFormat encoded : {FilmFormat::Mp4, FilmFormat::WebM}) {
        static_cast<QStandardItemModel*>(m_format->model())->item(static_cast<int>(encoded))->setEnabled(canEncode);
    }
    if (!canEncode) {
        m_format->setCurrentIndex(static_cast<int>(FilmFormat::Frames));
    }
    form().rows().setRowVisible(m_noFfmpeg, !canEncode);
}

void FilmDialog::suggestLength()
{
    if (source().isLong && !seconds()) {
        m_seconds->setValue(hurriedSeconds);
    }
}

FilmSource FilmDialog::source() const
{
    return m_sources[static_cast<std::size_t>(m_source->currentIndex())];
}

FilmHeader FilmDialog::header() const
{
    return {static_cast<FilmFormat>(m_format->currentIndex()), choices().size, m_rate->value()};
}

std::optional<double> FilmDialog::seconds() const
{
    return m_seconds->value();
}

}  // namespace fellwalk

#pragma once

#include "core/io/media/film_writer.h"
#include "ui/export/picture_dialog.h"

namespace fellwalk {

class Document;

/// What a film follows.
struct FilmSource {
    enum class Kind { Tour, Trail, Route, ScriptFile };

    Kind kind = Kind::ScriptFile;
    std::size_t route = 0;  ///< Its place among the scene's.
    bool isLong = false;    ///< At its own pace, far longer than anyone would watch.
};

/// Asks what to film, and how.
class FilmDialog : public PictureDialog {
    Q_OBJECT

public:
    /// What `exec` returns for the Preview button.
    static constexpr int previewed = QDialog::Accepted + 1;

    explicit FilmDialog(QWidget& parent);

    /// Lists what there is to film now, and the formats that can be written.
    void offerFor(const Document& document);

    [[nodiscard]] FilmSource source() const;
    [[nodiscard]] FilmHeader header() const;

    /// None for the film's own pace.
    [[nodiscard]] std::optional<double> seconds() const;

private:
    void suggestLength();

    QComboBox* m_source;
    std::vector<FilmSource> m_sources;
    OptionalNumber* m_seconds;
    QDoubleSpinBox* m_rate;
    QComboBox* m_format;
    QLabel* m_noFfmpeg;
};

}  // namespace fellwalk

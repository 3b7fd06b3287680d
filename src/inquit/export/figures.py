"""Every chart as a file."""

from collections.abc import Iterator

from inquit.export.formats import IMAGES, Options, choose
from inquit.export.subject import Charted, attempts


def files(book: Charted, options: Options) -> Iterator[tuple[str, bytes]]:
    from inquit.charts import theme

    images = choose("image format", options.image, IMAGES, IMAGES[:1])
    names = choose("chart", options.charts, book.chart_names, book.chart_names)
    with theme.unchecked():
        charts = dict(attempts(names, book.chart, options.warn))
    for name, chart in charts.items():
        for image in images:
            yield f"{name}.{image}", theme.render(chart, image)

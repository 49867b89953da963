#include "lab/tasks/draw/svg.hpp"

#include <fmt/format.h>

#include "io/text/unpack.hpp"

namespace navbench {
namespace {

constexpr double kLongerSide = 1000;
constexpr double kMargin = 10;
constexpr double kLineHeight = 26;

std::string xml_text(std::string_view text) {
  std::string result;
  for (const char letter : text) {
    if (std::string_view("<>&\"").find(letter) != std::string_view::npos) {
      result += fmt::format("&#{};", static_cast<int>(letter));
    } else {
      result += letter >= ' ' && letter <= '~' ? letter : '?';
    }
  }
  return result;
}

}  // namespace

Svg::Svg(Point least, Point most)
    : least_(least),
      scale_(kLongerSide / std::max(most.x - least.x, most.y - least.y)),
      size_((most - least) * scale_),
      legend_end_{0, size_.y} {}

void Svg::draw(std::string_view name, std::span<const Figure> figures, const Style& style) {
  if (figures.empty()) return;
  const auto out = std::back_inserter(body_);
  fmt::format_to(out, R"(<path class="{}" fill="{}" stroke="{}" stroke-width="{:.2f}" opacity="{}"{} d=")", name,
                 style.fill.empty() ? "none" : style.fill, style.stroke.empty() ? "none" : style.stroke, style.width,
                 style.opacity, style.has_crisp_edges ? R"( shape-rendering="crispEdges")" : "");
  for (const Figure& figure : figures) {
    for (const Point& point : figure) {
      fmt::format_to(out, "{}{:.2f} {:.2f}", &point == figure.data() ? 'M' : 'L', pixels(point.x - least_.x),
                     pixels(point.y - least_.y));
    }
    body_ += figure.size() == 1 ? "h0.01" : style.fill.empty() ? "" : "Z";
  }
  body_ += "\"/>\n";
}

void Svg::cover_with(std::string_view name, std::string_view png) {
  body_ += fmt::format(
      R"(<image class="{}" width="{:.2f}" height="{:.2f}" preserveAspectRatio="none" href="data:image/png;base64,{}"/>)"
      "\n",
      name, size_.x, size_.y, to_base64(png));
}

void Svg::animate(std::span<const Figure> frames, double radius, const std::string& colour, double seconds) {
  const auto out = std::back_inserter(body_);
  for (std::size_t disc = 0; disc < frames.front().size(); ++disc) {
    const Point first = (frames.front()[disc] - least_) * scale_;
    fmt::format_to(out, R"(<circle class="unit" cx="{:.1f}" cy="{:.1f}" r="{:.2f}" fill="{}">)", first.x, first.y,
                   pixels(radius), colour);
    fmt::format_to(
        out,
        R"(<animateTransform attributeName="transform" type="translate" dur="{:.1f}s" repeatCount="indefinite" values=")",
        seconds);
    for (const Figure& frame : frames) {
      const Point shift = (frame[disc] - least_) * scale_ - first;
      fmt::format_to(out, "{}{:.1f} {:.1f}", &frame == frames.data() ? "" : ";", shift.x, shift.y);
    }
    body_ += "\"/></circle>\n";
  }
}

void Svg::show_from(double share, double seconds, const Figure& figure, const std::string& colour) {
  body_ += fmt::format(R"(<g opacity="0"><animate attributeName="opacity" values="0;1" keyTimes="0;{:.4f}" )"
                       R"(calcMode="discrete" dur="{:.1f}s" repeatCount="indefinite"/>)",
                       share, seconds);
  draw("change", {&figure, 1}, {.fill = colour});
  body_ += "</g>\n";
}

void Svg::begin_until(double share, double seconds) {
  body_ += fmt::format(R"(<g opacity="0"><animate attributeName="opacity" values="1;0" keyTimes="0;{:.4f}" )"
                       R"(calcMode="discrete" dur="{:.1f}s" repeatCount="indefinite"/>)",
                       share, seconds);
}

void Svg::add_to_legend(const std::string& colour, std::string_view label) {
  constexpr double kLetterWidth = 9.5;
  const double width = 42 + kLetterWidth * static_cast<double>(label.size());
  if (legend_.empty() || legend_end_.x + width > size_.x) legend_end_ = {0, legend_end_.y + kLineHeight};
  legend_ +=
      fmt::format(R"(<rect x="{}" y="{:.0f}" width="16" height="16" fill="{}"/><text x="{}" y="{:.0f}">{}</text>)"
                  "\n",
                  legend_end_.x, legend_end_.y - 14, colour, legend_end_.x + 22, legend_end_.y, xml_text(label));
  legend_end_.x += width;
  size_.x = std::max(size_.x, legend_end_.x);
}

std::string Svg::text() const {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="{2} {2} {0:.0f} {1:.0f}" )"
      R"(stroke-linejoin="round" stroke-linecap="round" font-family="sans-serif" font-size="17" )"
      R"(data-origin="{5} {6}" data-scale="{7}">)"
      "\n"
      R"(<rect x="{2}" y="{2}" width="{0:.0f}" height="{1:.0f}" fill="white"/>)"
      "\n{3}{4}</svg>\n",
      size_.x + 2 * kMargin, legend_end_.y + 2 * kMargin, -kMargin, body_, legend_, least_.x, least_.y, scale_);
}

}  // namespace navbench

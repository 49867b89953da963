#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry/point.hpp"

namespace navbench {

// A picture of a rectangle of the plane, 1000 pixels on its longer side, with a legend under it.
class Svg {
 public:
  using Figure = std::vector<Point>;

  // Widths are in pixels. An empty colour is not drawn.
  struct Style {
    std::string fill;
    std::string stroke;
    double width = 1;
    double opacity = 1;
    bool has_crisp_edges = false;  // so that figures which touch show no seam
  };

  Svg(Point least, Point most);

  double pixels(double length) const { return length * scale_; }

  // One element for all the figures. They are closed where the style has a fill; a single point is a dot.
  void draw(std::string_view name, std::span<const Figure> figures, const Style& style);
  // Stretches a PNG over the whole rectangle. Call it before anything is in the legend.
  void cover_with(std::string_view name, std::string_view png);
  // Discs that go from frame to frame, over and over. A viewer without animation shows the first frame.
  void animate(std::span<const Figure> frames, double radius, const std::string& colour, double seconds);
  // A filled figure that appears after this share of such an animation.
  void show_from(double share, double seconds, const Figure& figure, const std::string& colour);
  // What is drawn between these two calls shows only until that share, and never in a viewer without animation.
  void begin_until(double share, double seconds);
  void end_until() { body_ += "</g>\n"; }

  void add_to_legend(const std::string& colour, std::string_view label);
  std::string text() const;

 private:
  Point least_;
  double scale_;
  Point size_;
  std::string body_;
  std::string legend_;
  Point legend_end_;
};

}  // namespace navbench

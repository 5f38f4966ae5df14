#pragma once

#include <string>

#include "fingerprint/match_report.hpp"
#include "topoprint/matching/matcher.hpp"

namespace topoprint {

/// The reasons behind a verdict of the method `vortex`.
class Explanation {
 public:
  struct Side {
    std::string name;
    const Template& found;
    const GrayImage* image = nullptr;  ///< Without it, the print is redrawn from the template.
  };

  static bool can_explain(const Verdict& verdict);

  Explanation(const Verdict& verdict, const Side& a, const Side& b, const Model& model);

  [[nodiscard]] std::string svg() const { return match_svg(a_, b_, match_, caption_); }
  [[nodiscard]] Json json() const { return match_json(a_.print, b_.print, match_); }

 private:
  ComparedPrint a_;
  ComparedPrint b_;
  VortexMatch match_;
  std::string caption_;
};

}  // namespace topoprint

#include "topology/simplicial/points.hpp"

#include "support/data.hpp"

namespace topoprint::test {
namespace {

TEST(ReadPoints, TakesTablesAsTheyAreSaved) {
  const auto expected = grid_of<double>({{1.5, -2}, {0.25, 40}, {3, 0.001}});
  for (const char* text : {
           "1.5,-2\n0.25,40\n3,0.001",
           "\xef\xbb\xbfx,y\r\n1.5,-2\r\n\r\n.25,+40\r\n3.,1E-03\r\n,\r\n",
           "1.5, \u22122\r0.25, 40\r3, 0.001\r",
           "sep=;\nSurvey of 2 May;;\n\nEast;North;\n1,5;-2;\n0,25;40;\n3;0,001;\n",
           "a\tb\n1,5\t-2\n0,25\t40\n3\t0,001\n",
           "# from savetxt\n  1.5e+00  -2\n 0.25 40\n3   0.001\n",
           "1,5 -2\n0,25 40\n3 0,001\n",
           "\"\",\"a\",\"b\"\n\"1\",\"1,5\",-2\n\"2\",\"0,25\",40\n\"3\",3,\"0,001\"\n",
           ",0,1\n0,1.5,-2\n1,0.25,40\n2,3,0.001\n",
           "ID,name,a,b,class\n7,\"p, q\",1.5,-2,0\n8,r,0.25,40,1\n9,s,3,0.001,1\n",
           "weight,Y,X\n9,-2,1.5\n9,40,0.25\n9,0.001,3\n",
       }) {
    EXPECT_EQ(read_points(text).points, expected) << text;
  }
  EXPECT_EQ(read_points("name,a,\np,1,2").columns, (std::vector<std::string>{"a", "column 3"}));
  EXPECT_EQ(read_points("1\n2").points, grid_of<double>({{1}, {2}}));
}

TEST(ReadPoints, NamesTheLineThatItCannotRead) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"x,y\n1,2\n3,\n5,6", "line 3 has no number in column 2"},
      {"1,NaN\n3,4\n5,6", "line 1 has \"NaN\" in column 2"},
      {"x;y\n1,250;2\n3;4", "line 2 has a comma that may part thousands"},
      {"n,x,y\na,1,2\nb,3,4\nTotal,4,6", "line 4 is a total"},
      {"1,2\n3,4\n5,6,7\n8,9", "line 3 has more numbers"},
      {"n,x\n\"a\nb\",1\nc,2", "line 2 has a line break inside a cell"},
      {"", "no points were found"},
      {"just some words", "no points were found"},
      {std::string("1\0,\0", 4), "the file is UTF-16"}};
  for (const auto& entry : cases) {
    const auto error = error_of([&] { read_points(entry.first); });
    ASSERT_TRUE(error) << entry.first;
    EXPECT_TRUE(std::string(error->what()).starts_with(entry.second)) << error->what();
  }
}

}  // namespace
}  // namespace topoprint::test

// What every case in agreement.txt may use. A case is the rest of main.
string T(int x) { return "int " + x; }
string T(uint x) { return "uint " + x; }
string T(int64 x) { return "int64 " + x; }
string T(float x) { return "float " + x + " " + formatFloat(x, "e", 0, 9); }
string T(double x) { return "double " + x + " " + formatFloat(x, "e", 0, 17); }
string T(bool x) { return "bool " + x; }
string T(string x) { return "string " + x; }
string T(const array<int> &in xs) {
    string all = "array";
    for (uint i = 0; i < xs.length(); i++) all += " " + xs[i];
    return all;
}

enum Tide { Low, High = 5, Flood }
const int LIMIT = 3 * 4;
int g = 1;
string gs = "g";
array<int> ga = {4, 5};

// These show the order of evaluation.
int n(int x) { Print("n" + x); g = g * 3 + x; return x; }
string sn(int x) { Print("s" + x); gs += x; return "" + x; }
bool bn(bool x) { Print("b" + x); return x; }
int two(int x, int y = 7) { return x * 100 + y; }

int fib(int x) { return x < 2 ? x : fib(x - 1) + fib(x - 2); }
void copied(array<int> xs) { xs[0] = 9; }
void shared_(array<int> &inout xs) { xs[0] = 9; xs = {7, 8}; }
void halves(int x, int &out low, float &out high) { low = x / 2; high = x - low; }
string kind(int x) { return "whole"; }
string kind(float x) { return "real"; }
int sign(int x) { switch (x) { case 0: return 0; } if (x < 0) return -1; else return 1; }

void main() {
    int i = -7, j = 2, z = 0, least = -2147483647 - 1, minus = -1;
    uint u = 3, big = 4000000000;
    int64 w = 5000000000;
    float f = 1.5f, tenth = 0.1f;
    double d = 0.1;
    bool b = true;
    string s = "hello";
    array<int> a = {1, 2, 3};

// Right, but it prints, keeps globals, names one `map` and has a main that reads its input.
#include <iostream>
#include <vector>
using namespace std;

int map[60][60];
int holes;

bool fits(vector<vector<int>>& key, int top, int left) {
    int filled = 0;
    for (size_t r = 0; r < key.size(); r++)
        for (size_t c = 0; c < key.size(); c++) {
            if (key[r][c] && map[top + r][left + c] == 2) return false;
            filled += key[r][c] && map[top + r][left + c] == 1;
        }
    return filled == holes;
}

bool solution(vector<vector<int>> key, vector<vector<int>> lock) {
    cout << "true 1" << endl;
    int m = key.size(), n = lock.size();
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            map[m + r][m + c] = 1 + lock[r][c];
            holes += !lock[r][c];
        }
    for (int turn = 0; turn < 4; turn++) {
        for (int at = 0; at < (m + n) * (m + n); at++)
            if (fits(key, at / (m + n), at % (m + n))) return true;
        auto old = key;
        for (int at = 0; at < m * m; at++) key[at % m][m - 1 - at / m] = old[at / m][at % m];
    }
    return false;
}

int main() {
    for (int side = 0; side != 3;) cin >> side;
}

def solution(key, lock):
    return side > 0  # noqa: F821


print(solution([[1]], [[0]]))

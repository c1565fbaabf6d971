from types import SimpleNamespace

from data.cache import LARGE_CAMPAIGNS_BYTES, CampaignCache, Loaded


def test_large_campaigns_push_out_only_each_other():
    cache = CampaignCache()
    sizes = [5000, *[LARGE_CAMPAIGNS_BYTES // 3] * 10, LARGE_CAMPAIGNS_BYTES * 2]
    for number, size in enumerate(sizes):
        cache.put(Loaded(SimpleNamespace(id=number), size, 0))
    assert [number for number in range(len(sizes)) if cache.get(number)] == [0, 11]

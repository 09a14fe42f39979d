package paint

// cacheSize is how many entries a cache holds before it drops those not in use.
const cacheSize = 2048

// cache keeps what has been used lately. The zero value is ready.
type cache[K comparable, V any] struct{ young, old map[K]V }

func (c *cache[K, V]) get(key K, compute func() V) V {
	if v, ok := c.young[key]; ok {
		return v
	}
	v, ok := c.old[key]
	if !ok {
		v = compute()
	}
	if c.young == nil || len(c.young) >= cacheSize {
		c.young, c.old = map[K]V{}, c.young
	}
	c.young[key] = v
	return v
}

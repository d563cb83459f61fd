package damage

import (
	"reflect"
	"time"
)

// Value is [JSON] for a struct, without the cost of encoding it. It returns a deep
// copy with the edits applied.
func Value[T any](valid *T, edits []byte, text string) *T {
	corrupted := *valid
	c := copier{numbers: map[fieldKey]int{}}
	c.deepCopy(reflect.ValueOf(&corrupted).Elem(), fieldKey{})
	apply(c.fields, edits, text, corrupt)
	return &corrupted
}

// A fieldKey names a struct's field, or at a depth above zero what that leads to.
type fieldKey struct {
	of           reflect.Type
	index, depth int
}

// A copier lists the occurrences of each field. Fields are numbered in the order in which it meets them.
type copier struct {
	numbers map[fieldKey]int
	fields  [][]reflect.Value
}

// deepCopy gives v copies of all that it refers to.
func (c *copier) deepCopy(v reflect.Value, key fieldKey) {
	if key.of != nil {
		if _, met := c.numbers[key]; !met {
			c.numbers[key] = len(c.fields)
			c.fields = append(c.fields, nil)
		}
		c.fields[c.numbers[key]] = append(c.fields[c.numbers[key]], v)
	}
	key.depth++
	kind := v.Kind()
	switch {
	case v.Type() == reflect.TypeFor[time.Time]():
		// A time is changed as a whole.
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				c.deepCopy(field, fieldKey{v.Type(), i, 0})
			}
		}
	case kind == reflect.Pointer && !v.IsNil():
		old := v.Elem()
		v.Set(reflect.New(old.Type()))
		v.Elem().Set(old)
		c.deepCopy(v.Elem(), key)
	case kind == reflect.Slice:
		v.Set(reflect.AppendSlice(v.Slice3(0, 0, 0), v))
		for i := range v.Len() {
			c.deepCopy(v.Index(i), key)
		}
	}
}

// corrupt gives v the odd value with the given number.
func corrupt(v, first reflect.Value, choice int, text string) {
	values := []reflect.Value{reflect.Zero(v.Type()), first}
	add := func(odd ...any) {
		for _, candidate := range odd {
			value := reflect.ValueOf(candidate)
			fits := value.Kind() == v.Kind() || v.CanFloat() || v.CanInt() && value.CanInt()
			if fits {
				values = append(values, value.Convert(v.Type()))
			}
		}
	}
	when, isTime := v.Interface().(time.Time)
	switch {
	case isTime:
		add(when.Add(-time.Second), when.Add(time.Hour), time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC))
	case v.Kind() == reflect.Bool:
		add(!v.Bool())
	case v.Kind() == reflect.String:
		add(oddValues(v.String(), text)...)
	case v.CanInt() || v.CanFloat():
		add(oddValues(0, text)...)
	case v.Kind() == reflect.Slice:
		n := v.Len()
		values = append(values, v.Slice(0, n/2), v.Slice(n/2, n), v.Slice(0, min(n, 1)), reflect.AppendSlice(v.Slice3(0, n, n), v))
	}
	v.Set(values[choice%len(values)])
}

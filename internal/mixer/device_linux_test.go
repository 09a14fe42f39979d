package mixer

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestRealDriverWithNoDeviceIsSilent(t *testing.T) {
	t.Setenv("PULSE_SERVER", "unix:"+filepath.Join(t.TempDir(), "absent"))
	t.Setenv("ALSA_CONFIG_PATH", os.DevNull)
	m := New(testFiles(), func(message string) { t.Error(message) })
	defer m.Close()
	if _, err := openDevice(); err == nil {
		t.Fatal("a device was opened")
	}
	m.Effect(effects, "a")
	for deadline := time.Now().Add(time.Minute); m.Busy("sound"); time.Sleep(tick) {
		if time.Now().After(deadline) {
			t.Fatal("the clip never ends")
		}
	}
}

package lint

import "github.com/novella-vn/novella/internal/translate"

// The codes of lint's own findings. Scripts and other programs name them, so
// they never change; docs/lint.md has an example of each.
const (
	unknownLabel       = "unknown-label"
	unknownGroup       = "unknown-group"
	unknownSpeaker     = "unknown-speaker"
	unknownScreen      = "unknown-screen"
	unknownCommand     = "unknown-command"
	unknownChannel     = "unknown-channel"
	unknownAchievement = "unknown-achievement"
	unknownObject      = "unknown-object"
	undefinedName      = "undefined-name"
	unsetVariable      = "unset-variable"
	changedConstant    = "changed-constant"
	typeError          = "type-error"
	wrongArguments     = "wrong-arguments"
	unknownOption      = "unknown-option"
	variableInTimeline = "variable-in-timeline"

	unreachableLabel = "unreachable-label"
	unreachableCode  = "unreachable-code"
	impossibleChoice = "impossible-choice"
	impossibleBranch = "impossible-branch"
	endlessLoop      = "endless-loop"

	unknownImage     = "unknown-image"
	unknownAttribute = "unknown-attribute"
	imageCycle       = "image-cycle"
	missingFile      = "missing-file"
	needsFFmpeg      = "needs-ffmpeg"
	badMedia         = "bad-media"
	unusedFile       = "unused-file"

	badTextTag       = "bad-text-tag"
	badInterpolation = "bad-interpolation"

	pythonUnsupported = "python-unsupported"
	unsupported       = "unsupported"
	badSilence        = "bad-silence"
)

// Codes returns the code of every finding that lint adds to those of loading.
func Codes() []string {
	return []string{
		unknownLabel, unknownGroup, unknownSpeaker, unknownScreen, unknownCommand, unknownChannel, unknownAchievement, unknownObject,
		undefinedName, unsetVariable, changedConstant, typeError, wrongArguments, unknownOption, variableInTimeline,
		unreachableLabel, unreachableCode, impossibleChoice, impossibleBranch, endlessLoop,
		unknownImage, unknownAttribute, imageCycle, missingFile, needsFFmpeg, badMedia, unusedFile,
		badTextTag, badInterpolation, translate.BadTranslation, translate.UnusedTranslation,
		pythonUnsupported, unsupported, badSilence,
	}
}

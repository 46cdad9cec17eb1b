package spec

import "strings"

// This file holds the words by which headings and labels are known, in each language that is read.
// A section or label that is not known is prose, and unread.go reports what that may have cost.

// Words that open a heading or a box, before its number or name.
var (
	requirementWords = []string{"requirement", "需求", "要件", "要求", "요구사항", "требование", "requisito", "requerimiento", "exigence", "anforderung"}
	storyWords       = []string{
		"user story", "story", "ユーザーストーリー", "用户故事", "historia de usuario", "história de usuário", "história do usuário", "récit utilisateur",
	}
	scenarioWords = []string{"scenario", "シナリオ", "场景", "場景", "escenario", "cenário", "scénario", "szenario"}
	taskWords     = []string{"task", "任务", "任務", "タスク", "작업", "задача", "tarea", "tâche", "tarefa", "aufgabe"}
	subtaskWords  = []string{"subtask", "sub-task", "子任务", "サブタスク", "subtarea", "subtarefa", "sous-tâche", "teilaufgabe"}
	stepWords     = []string{"step", "change", "fix", "paso", "passo", "schritt", "étape", "etape", "步骤", "步驟", "ステップ", "手順", "шаг"}
	phaseWords    = []string{"phase", "implementation phase", "milestone", "stage", "part", "fase", "etapa", "阶段", "階段", "フェーズ", "фаза", "этап"}
	planWords     = []string{"plan", "plans", "execplan", "execplans", "plano", "planos", "planes", "計画", "実装計画", "计划", "实施计划", "implementierungsplan", "umsetzungsplan"}
	specWords     = []string{"spec", "specs", "specification", "prd", "requirements", "story", "stories", "tasks", "todo", "proposal", "feature"}
	// otherSeriesWords number the headings of a plan that weigh or explain, and set out no work.
	otherSeriesWords = []string{"option", "approach", "alternative", "variant", "example", "scenario", "case", "test", "problem", "cause", "finding", "decision", "risk", "question"}
	// givenWords open a scenario that has no title.
	givenWords = []string{"given", "when", "前提", "假设", "给定", "dado", "dada", "cuando", "quando", "étant donné", "lorsque", "angenommen", "gegeben"}
)

// exactTopics are headings that mean a topic only as a whole.
var exactTopics = func() map[string]topic {
	all := make(map[string]topic, 256)
	for t, headings := range map[topic]string{
		intentTopic: "intent,purpose,why,summary,overview,introduction,abstract,objective,goal,problem,problem statement," +
			"executive summary,input,description,vision,tl dr,story,purpose big picture,purpose and big picture," +
			"概要,目的,はじめに,简介,概述,引言,介绍,目标,введение,назначение," +
			"introducción,resumen,objetivo,propósito,introdução,resumo,visão geral,einleitung,einführung,ziel,überblick,zweck,objectif,résumé",
		goalsTopic:        "goals,objectives,in scope,what changes,features,core features,deliverables,behavior,behaviour,objetivos,ziele,objectifs",
		requirementsTopic: "spec scope",
		criteriaTopic:     "scenarios,acceptance,done when,verification criteria,expected deliverable,expected deliverables,validation and acceptance",
		examplesTopic:     "decided by example",
		constraintsTopic:  "trade offs,invariants,guardrails",
		tasksTopic:        "tasks,task list,implementation tasks,implementation steps,implementation plan,task breakdown,todo",
		todoTopic: "tasks subtasks,tasks and subtasks,subtasks,to dos,todos,to do,todo list,to do list,implementation todos,action items," +
			"implementation checklist,task checklist,tareas,tareas subtareas,tarefas,tarefas subtarefas,aufgaben,aufgaben teilaufgaben,tâches,tâches sous tâches," +
			"任务,任务列表,任务清单,タスク,タスク一覧,実装タスク",
		errorsTopic:  "errors,error cases",
		failureTopic: "failures,failure",
		backgroundTopic: "context,notes,history,references,appendix,assumptions,research,decisions,key decisions,key entities,risks," +
			"dev notes,dev agent record,qa results,change log,decision log,surprises discoveries,outcomes retrospective," +
			"contexto,contexte,kontext,hintergrund,背景,glosario,glossário,glossaire,glossar,术语表,词汇表,用語集",
		dependenciesTopic: "execution order,order",
	} {
		for heading := range strings.SplitSeq(headings, ",") {
			all[heading] = t
		}
	}
	return all
}()

// topicPhrases mean a topic anywhere in a short heading. The first match wins.
var topicPhrases = []struct {
	topic   topic
	phrases []string
}{
	{outOfScopeTopic, []string{
		"out of scope", "non goal", "nongoal", "not in scope", "non requirements", "not doing", "スコープ外", "対象外", "非目标", "范围外", "不在范围",
		"fuera de alcance", "fuera del alcance", "no objetivos", "fora de escopo", "fora do escopo", "não objetivos",
		"nicht ziele", "nicht im scope", "nicht im umfang", "außerhalb des", "hors périmètre", "hors du périmètre", "hors scope", "non objectifs",
	}},
	{backgroundTopic, []string{
		"background", "motivation", "rationale", "alternative", "glossary", "terminology", "checklist", "clarifications",
		"open questions", "future", "drawbacks", "table of contents", "implementation history", "traceability", "coverage",
		"execution flow", "execution status", "quick guidelines", "current state", "prior art", "constitution check",
		"requirement completeness", "section requirements",
	}},
	{criteriaTopic, []string{
		"acceptance criteri", "acceptance scenario", "acceptance test", "success criteri", "done criteri", "definition of done",
		"measurable outcome", "受入基準", "受け入れ", "成功基準", "完了条件", "验收标准", "验收条件", "验收场景", "成功标准", "驗收", "критерии при",
		"critères d accept", "critères de succès", "critères de réussite", "scénarios d accept",
		"de aceptaci", "criterios de éxito", "de aceita", "de aceite", "critérios de sucesso", "akzeptanzkriteri", "abnahmekriteri", "erfolgskriteri",
	}},
	{concurrencyTopic, []string{"concurrency", "thread safety", "race condition", "concurrencia", "concorrência", "nebenläufigkeit"}},
	{failureTopic, []string{"failure mode", "failure handling", "failure scenario", "fault tolerance"}},
	{errorsTopic, []string{
		"error handling", "エラーハンドリング", "エラー処理", "错误处理", "manejo de errores", "tratamento de erros", "fehlerbehandlung", "gestion des erreurs",
	}},
	{rollbackTopic, []string{"rollback", "roll back", "downgrade", "ロールバック", "回滚"}},
	{constraintsTopic, []string{"constraint", "制約", "约束", "restricciones", "restrições", "einschränkungen", "randbedingungen", "contraintes"}},
	{dependenciesTopic, []string{"dependenc", "依存", "依赖", "dependência", "dépendance", "abhängigkeit"}},
	{requirementsTopic, []string{"requirements", "要件", "需求", "требования", "exigences", "requisitos", "requerimientos", "anforderungen"}},
}

// workPhrases, in a heading of a plan, say that its list is the work. Elsewhere they say nothing.
var workPhrases = []string{
	"step", "implement", "change", "plan", "task", "approach", "phases", "milestones", "of work", "work items", "breakdown", "fix", "solution", "execution", "order",
	"paso", "passo", "cambio", "mudança", "alteraç", "schritt", "umsetzung", "änderung", "étape", "implément", "modification",
	"実装", "変更", "手順", "实现", "实施", "步骤", "修改",
}

// proofPhrases, in a heading of a plan, say that its list checks the work.
var proofPhrases = []string{
	"verif", "vérif", "valid", "test", "review", "prüf", "prueba", "検証", "確認", "テスト", "验证", "测试", "next", "prerequisite", "question",
}

// reviewPhrases, in a heading, say that its boxes are for a person to go through.
var reviewPhrases = []string{"verif", "vérif", "validation", "review", "manual", "検証", "验证", "prerequisite", "question", "sign off", "signoff"}

// reportPhrases, in a heading, say that its section reports on work that is set out elsewhere.
var reportPhrases = []string{"result", "summary", "recap", "status", "progress", "report", "completed", "completion", "outcome", "verification"}

// A heading puts work off if it opens with one of laterWords and has no other words than workNouns.
var (
	laterWords = strings.Fields("future deferred postponed later backlog stretch post futuro futuras futuros später 将来 今後 后续")
	workNouns  = strings.Fields(`work enhancement enhancements improvements requirement requirements tasks items features ideas
		considerations scope goals phase phases extensions release releases version to for a and mvp v1 v2 optional`)
)

// bulletOf knows a label, in any case.
func bulletOf(label string) bullet {
	if len(label) > 24 {
		return notBullet
	}
	switch strings.ToLower(label) {
	case "check", "checks":
		return checkBullet
	case "keep":
		return keepBullet
	case "covers":
		return coversBullet
	case "needs":
		return needsBullet
	case "files", "file", "file(s)", "対象ファイル", "ファイル", "ファイルパス", "文件",
		"archivo", "archivos", "arquivo", "arquivos", "datei", "dateien", "fichier", "fichiers":
		return filesBullet
	case "protect":
		return protectBullet
	case "unlock":
		return unlockBullet
	case "kind":
		return kindBullet
	case "requirements", "requirement", "validates", "satisfies", "implements", "refs", "maps to", "需求", "要件", "验证需求", "対応要件", "требования",
		"requisito", "requisitos", "requerimientos", "valida", "anforderung", "anforderungen", "validiert", "exigence", "exigences", "valide":
		return citesBullet
	case "depends", "depends on", "dependencies", "dependency", "blocked by", "依存", "依存関係", "依赖",
		"depende de", "dependencias", "dependências", "abhängigkeiten", "abhängig von", "dépend de", "dépendances": //nolint:misspell // Spanish
		return dependsBullet
	case "boundary":
		return boundaryBullet
	}
	return notBullet
}

from django.urls import include, path

from annotation.api import answers, exports, imports, items, jobs, mending, pages, pay, people, rounds, studies, takeout

OF_A_STUDY = {
    "": studies.OneStudy,
    "/design": studies.StudyDesign,
    "/report": studies.Report,
    "/items": items.Items,
    "/items/<int:number>": items.OneItem,
    "/items/<int:number>/decisions": items.Decide,
    "/items/<int:number>/changes": mending.ChangeItem,
    "/item-changes": mending.ChangeItems,
    "/second-round/sendings": rounds.Sendings,
    "/second-round/decisions": rounds.ExpertsLabels,
    "/samples": items.Samples,
    "/samples/<int:number>": items.OneSample,
    "/imports": imports.Imports,
    "/imports/<int:number>": imports.OneImport,
    "/added/<str:kind>": takeout.Added,
    "/added/<str:kind>/<int:number>": takeout.OneAdded,
    "/answer-imports": imports.AnswerImports,
    "/translations": imports.Translations,
    "/rankings": jobs.Rankings,
    "/methods/<str:name>": jobs.Method,
    "/jobs": jobs.Jobs,
    "/jobs/<int:number>": jobs.OneJob,
    "/jobs/<int:number>/cancel": jobs.Cancel,
    "/jobs/<int:number>/retry": jobs.Retry,
    "/answers": answers.Answers,
    "/held": answers.Held,
    "/held/<int:number>/resolve": answers.Resolve,
    "/invites": people.Invites,
    "/invites/<int:number>/revoke": people.Revoke,
    "/annotators": people.Annotators,
    "/annotators/<int:number>/leave-out": people.LeaveOut,
    "/annotators/<int:number>/withdraw": people.Withdraw,
    "/earnings": pay.Earnings,
    "/rates": pay.RatesOfPay,
    "/payments": pay.Payments,
    "/payments/reverse": pay.Reverse,
    "/exports": exports.Exports,
    "/exports/<int:number>/file": exports.ExportFile,
    "/releases": exports.Releases,
    "/releases/<int:number>/file": exports.ReleaseFile,
}

version_1 = [
    path("schema", pages.schema, name="api-schema"),
    path("studies", studies.Studies.as_view()),
    *(path(f"studies/<str:slug>{route}", view.as_view()) for route, view in OF_A_STUDY.items()),
]

urlpatterns = [
    path("api/", pages.reference_page, name="api-reference"),
    path("api/v1/", include(version_1)),
    path("account/tokens/", pages.tokens_page, name="api-tokens"),
    path("account/tokens/<int:number>/revoke/", pages.revoke, name="api-token-revoke"),
]

from django.urls import URLPattern, URLResolver, include, path

from trainer.classes.views import (
    assignments,
    cards,
    entering,
    exams,
    exports,
    gradebook,
    home,
    importing,
    settings,
    students,
    work,
)

app_name = "classes"

_student = [
    path("", students.detail, name="student"),
    path("edit/", students.edit, name="edit_student"),
    path("card/", cards.card, name="student_card"),
    path("remove/", students.remove, name="remove_student"),
    path("restore/", students.restore, name="restore_student"),
    path("erase/", students.erase, name="erase_student"),
    path("merge/", students.merge, name="merge"),
]
_assignment = [
    path("", assignments.detail, name="assignment"),
    path("edit/", assignments.edit, name="edit_assignment"),
    path("preview/", assignments.preview, name="preview"),
    path("collect/", exams.collect, name="collect"),
    path("answers/", exams.show_answers, name="show_answers"),
    path("time/<int:student_id>/", exams.extend, name="extend"),
    path("delete/", assignments.delete, name="delete_assignment"),
]
_class: list[URLPattern | URLResolver] = [
    path("", gradebook.gradebook, name="gradebook"),
    path("insights/", gradebook.insights, name="insights"),
    path("insights/assign/", gradebook.assign_missed, name="assign_missed"),
    path("export/", exports.export, name="export"),
    path("export/<slug:shape>.csv", exports.download, name="download"),
    path("assignments/", gradebook.assignments, name="assignments"),
    path("assignments/new/<slug:kind>/", assignments.new, name="new_assignment"),
    path("assignments/copy/<int:assignment_id>/", assignments.copy, name="copy"),
    path("assignments/<int:assignment_id>/", include(_assignment)),
    path("students/", students.index, name="students"),
    path("students/import/", importing.import_roster, name="import"),
    path("students/cards/", cards.all_cards, name="cards"),
    path("students/cards/codes.csv", cards.download, name="download_codes"),
    path("students/<int:student_id>/", include(_student)),
    path("invite/", cards.invite, name="invite"),
    path("invite/code/", cards.change_code, name="change_code"),
    path("settings/", settings.settings, name="settings"),
    path("settings/teachers/<int:teacher_id>/", settings.change_teacher, name="change_teacher"),
    path("settings/archive/", settings.archive, name="archive"),
    path("settings/restore/", settings.restore, name="restore"),
    path("settings/delete/", settings.delete, name="delete"),
]
urlpatterns = [
    path("classes/", home.home, name="home"),
    path("classes/play/<int:attempt_id>/", work.play, name="play"),
    path("classes/play/<int:attempt_id>/hand-in/", work.hand_in, name="hand_in"),
    path("classes/work/<int:assignment_id>/", work.work, name="work"),
    path("classes/work/<int:assignment_id>/start/<int:number>/", work.start, name="start"),
    path("classes/work/<int:assignment_id>/last/", work.give_up_retakes, name="give_up_retakes"),
    path("classes/work/answers/", work.see_answers, name="see_answers"),
    path("classes/new/", home.new, name="new"),
    path("classes/<int:class_id>/", include(_class)),
    path("join/", entering.enter_code, name="enter_code"),
    path("join/account/", entering.join_as_newcomer, name="join_as_newcomer"),
    path("join/<str:ticket>/", entering.join, name="join"),
    path("card/", entering.card, name="card"),
    path("card/login/", entering.card_login, name="card_login"),
    path("card/<str:code>/", entering.card, name="card"),
]

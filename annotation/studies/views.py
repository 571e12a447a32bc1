from django.http import HttpResponse
from django.shortcuts import render

from annotation.web.access import Request, signed_in, studies_of


@signed_in
def home(request: Request) -> HttpResponse:
    return render(request, "workspace/studies/home.html", {"studies": studies_of(request.user)})

"""Chromium 73 in a window of a phone's size. Run by the Python that has PyQtWebEngine 5.13, with a port and a profile.

It takes the few commands of Firefox's Marionette that other_browsers.py sends, so that one driver serves both.
"""

import json
import sys

from PyQt5.QtCore import QUrl
from PyQt5.QtNetwork import QHostAddress, QTcpServer
from PyQt5.QtWebEngineWidgets import QWebEnginePage, QWebEngineProfile, QWebEngineView
from PyQt5.QtWidgets import QApplication


def serve(line, page):
    def send(message):
        text = json.dumps(message).encode()
        line.write(b"%d:%s" % (len(text), text))

    def obey():
        if not line.canReadLine():
            return
        _, number, command, given = json.loads(bytes(line.readLine()).partition(b":")[2])

        def reply(value=None):
            send([1, number, None, {"value": value}])

        def loaded():
            page.loadFinished.disconnect()
            reply()

        if command == "WebDriver:ExecuteScript":
            page.runJavaScript(f"(() => {{ {given['script']} }})()", reply)
        elif command == "WebDriver:Navigate":
            page.loadFinished.connect(loaded)
            page.load(QUrl(given["url"]))
        else:
            reply()

    line.readyRead.connect(obey)
    send({})


def main(port, folder):
    application = QApplication(["chromium-73"])
    profile, view, server = QWebEngineProfile("phone"), QWebEngineView(), QTcpServer()
    profile.setPersistentStoragePath(folder)
    profile.setCachePath(folder)
    profile.downloadRequested.connect(lambda file: (file.setPath(f"{folder}/saved"), file.accept()))
    page = QWebEnginePage(profile, view)
    page.featurePermissionRequested.connect(
        lambda origin, feature: page.setFeaturePermission(origin, feature, QWebEnginePage.PermissionGrantedByUser)
    )
    view.setPage(page)
    view.resize(320, 568)
    view.show()
    server.newConnection.connect(lambda: serve(server.nextPendingConnection(), page))
    server.listen(QHostAddress.LocalHost, int(port))
    application.exec()


if __name__ == "__main__":
    main(*sys.argv[1:])
